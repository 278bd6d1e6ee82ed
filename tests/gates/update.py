"""Add what is new to the lists of promises, and work out the vectors' digest afresh.

It never takes a line from a list. If something promised has gone, it says so and exits with 1.
"""

import sys

from tests.gates.promises import DIGEST, PROMISES, read_lines, vector_digest, write_lines


def main():
    broken = False
    for promise in PROMISES:
        if not promise.can_be_checked:
            print(f"{promise.name}: left as it is, since {promise.needs} is not installed")
            continue
        print(f"{promise.name}: {len(promise.added())} added")
        promise.extend()
        for line in promise.removed():
            print(f"  promised, but gone: {line}")
            broken = True
    digest = vector_digest()
    print(f"digest: {len(digest - read_lines(DIGEST))} of {len(digest)} vectors new or changed")
    write_lines(DIGEST, digest)
    return int(broken)


if __name__ == "__main__":
    sys.exit(main())
