"""These functions read parsed JSON strictly: each returns the value, or raises `BadInput`.

Every object is read through `fields`. The names that the user asked to ignore reach `fields` in a
context variable, so that no reader has to pass them on, and none can forget to.
"""

import difflib
import json
import marshal
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from rainforest._io.errors import BadInput, inside, unknown_field
from rainforest_spec.wording import listed

_IGNORED: ContextVar[frozenset[str]] = ContextVar("ignored", default=frozenset())
_SHORT = 4
_ALIKE = 0.85


@contextmanager
def ignoring(names: frozenset[str]) -> Iterator[None]:
    """Within the block, skip JSON fields with these lower-case names instead of refusing them."""
    before = _IGNORED.set(names)
    try:
        yield
    finally:
        _IGNORED.reset(before)


def _is_one_typo_from(name: str, ours: str) -> bool:
    """Return True if `name` is `ours` with letters reordered, or one added, lost or changed.

    A changed letter does not count in a short name: `time` is no typo for `tile`.
    """
    if sorted(name) == sorted(ours):
        return True
    if len(name) == len(ours):
        return len(ours) > _SHORT and sum(a != b for a, b in zip(name, ours, strict=True)) == 1
    shorter, longer = sorted((name, ours), key=len)
    without_a_letter = (longer[:at] + longer[at + 1 :] for at in range(len(longer)))
    return len(ours) >= _SHORT and shorter in without_a_letter


@lru_cache(maxsize=256)
def is_near_miss(name: str, known: frozenset[str], absent: frozenset[str]) -> bool:
    """Return True if an unknown field name may be a misspelling of a `known` one.

    A looser match is enough for the known names that are `absent` from the object.
    """
    bare = re.sub("[-_ ]", "", name)
    for each in known:
        ours = each.replace("_", "")
        if abs(len(bare) - len(ours)) > 2:
            continue
        if _is_one_typo_from(bare, ours):
            return True
        if each in absent and SequenceMatcher(None, bare, ours).ratio() >= _ALIKE:
            return True
    return False


def is_ignored(name: str) -> bool:
    """Return True if the user asked to ignore this lower-case JSON field or CSV column name."""
    return name in _IGNORED.get()


def is_users_own(name: str, known: frozenset[str]) -> bool:
    """Return True if a lower-case key starts with `x_`, or is ignored and unlike `known` keys."""
    return name.startswith("x_") or (is_ignored(name) and not is_near_miss(name, known, known))


T = TypeVar("T")
Json = Any
Object = dict[str, Any]

_LONGEST_QUOTE = 60
_LONGEST_LIST = 10_000
_MOST_UNKNOWN = 100
_LARGEST_INTEGER = 2**63


def shown(value: Json) -> str:
    """Return a value as an error message quotes it: as JSON, and shortened if it is long."""
    if isinstance(value, dict | list) and len(value) > 8:
        return f"{'a list' if isinstance(value, list) else 'an object'} of {len(value)} entries"
    quoted = json.dumps(value, ensure_ascii=False, default=repr)
    return quoted if len(quoted) <= _LONGEST_QUOTE else quoted[: _LONGEST_QUOTE - 3] + "..."


def first_few(names: Sequence[str], total: int) -> str:
    """Return names as "a, b and 5 more", where `total` also counts those that are not given."""
    return listed([*names, f"{total - len(names):,} more"] if total > len(names) else names)


def folded(name: str) -> str:
    """Return a name in lower case and Unicode form NFKC, without extra spaces, for comparing."""
    return " ".join(unicodedata.normalize("NFKC", name).split()).lower()


def suggestion(name: str, choices: Iterable[str], otherwise: str = "") -> str:
    """Return "did you mean ...?" with the choice closest to a misspelt `name`.

    If no choice is close, return `otherwise`, or a list of the choices if that is empty.
    """
    by_folded = {folded(choice): choice for choice in choices}
    near = difflib.get_close_matches(folded(name)[:_LONGEST_QUOTE], by_folded, n=1)
    if near:
        return f"did you mean {shown(by_folded[near[0]])}?"
    names = [shown(choice) for choice in by_folded.values()]
    if len(names) > 12:
        names[12:] = ["another"]
    return otherwise or f"expected {listed(names, 'or')}"


def is_blank(value: Json) -> bool:
    """Return True if a value is what some JSON library writes for a field that was never set.

    That is null, or the zero of its type, as in Go: 0, false, "", and a list or an object that
    holds nothing else.
    """
    if isinstance(value, dict | list):
        return all(map(is_blank, value.values() if isinstance(value, dict) else value))
    return not value


def integer(value: Json) -> int:
    """Return a JSON value as an int. 1.0 is accepted, and true, 1.9 and "1" raise `BadInput`."""
    if type(value) is float and value.is_integer():
        value = int(value)
    if type(value) is not int:
        raise BadInput(f"expected a whole number, found {shown(value)}")
    if abs(value) > _LARGEST_INTEGER:
        raise BadInput("this number is too large")
    return value


def boolean(value: Json) -> bool:
    """Return the value unchanged if it is a bool, and raise `BadInput` if it is not."""
    if type(value) is not bool:
        raise BadInput(f"expected true or false, found {shown(value)}")
    return value


def text(value: Json) -> str:
    """Return the value unchanged if it is a string, and raise `BadInput` if it is not."""
    if not isinstance(value, str):
        raise BadInput(f"expected a string, found {shown(value)}")
    return value


def word(value: Json, choices: Collection[str], what: str) -> str:
    """Return the one of `choices` that equals a JSON string, ignoring case and extra spaces.

    Raise `BadInput` if there is none. `what` is the noun for that error, such as "terrain".
    """
    if text(value) in choices:
        return str(value)
    name = folded(value)
    if not name:
        raise BadInput(f"the {what} is blank; {suggestion(name, choices)}")
    if name not in choices:
        raise BadInput(f"unknown {what} {shown(value)}; {suggestion(name, choices)}")
    return name


def sequence(value: Json) -> list[Json]:
    """Return a JSON list unchanged, or [] for null (Go) or `{}` (Lua). Else raise `BadInput`."""
    if isinstance(value, list):
        return value
    if value is None or value == {}:
        return []
    raise BadInput(f"expected a list, found {shown(value)}")


def each(value: Json, read: Callable[..., T], *args: Any) -> tuple[T, ...]:
    """Return `read(entry, *args)` for each entry of a JSON list, as a tuple.

    If `read` raises `BadInput`, the entry's index is added to the error's path.
    """
    if len(value := sequence(value)) > _LONGEST_LIST:
        raise BadInput(f"a list of {len(value):,} entries is past the limit of {_LONGEST_LIST:,}")
    entries: list[T] = []
    for entry in value:
        try:
            entries.append(read(entry, *args))
        except BadInput as error:
            raise inside(error, len(entries)) from None
    return tuple(entries)


def mapping(value: Json) -> Object:
    """Return a JSON object unchanged, or {} for an empty list (PHP). Else raise `BadInput`."""
    if isinstance(value, dict):
        return value
    if value == []:
        return {}
    raise BadInput(f"expected an object, found {shown(value)}")


def _refuse_unless_ignored(key: str, known: frozenset[str], present: frozenset[str]) -> None:
    """Raise `BadInput` for the unrecognised JSON key `key`, unless the user asked to ignore it.

    A likely typo for a `known` key is refused even then. `present` holds the object's keys.
    """
    name, absent = folded(key), known - present
    if is_ignored(name) and not is_near_miss(name, known, absent):
        return
    cause = f"unknown field {shown(key)}; {suggestion(name, sorted(known))}"
    if is_ignored(name):
        cause += " It is too like one of our names to be ignored."
    unknown = (each for each in present - known if not (each.startswith("x_") or is_ignored(each)))
    own = (each for each in islice(unknown, _MOST_UNKNOWN) if not is_near_miss(each, known, absent))
    raise unknown_field(cause, own)


def fields(
    value: Json, known: frozenset[str], what: str = "field", spare: Collection[str] = ()
) -> Object:
    """Return a JSON object's `known` fields, whose names may be in any letter case.

    Any other field raises `BadInput`, unless its name starts with `x_`, or the user has asked to
    ignore it, or it is a `spare` name with a blank value. Spare names let an engine use one struct
    for several shapes of object. `what` is the noun for errors.
    """
    if type(value) is dict and known.issuperset(value):
        return value
    result: Object = {}
    for key, entry in mapping(value).items():
        name = key if key in known or key in spare else folded(text(key))
        if name not in known:
            if is_users_own(name, known) or (name in spare and is_blank(entry)):
                continue
            if what == "field" and name not in spare:
                present = frozenset(folded(text(each)) for each in value) - (set(spare) - known)
                _refuse_unless_ignored(key, known, present)
                continue
            name = word(key, sorted(known), what)
        if name in result:
            raise BadInput(f"the {what} {shown(name)} is given twice")
        result[name] = entry
    return result


def find_field(value: Json, name: str) -> Json:
    """Return the value of a JSON object's key `name`, ignoring the case of the object's keys.

    Return None if the key is missing or `value` is not an object.
    """
    entries = value.items() if isinstance(value, dict) else ()
    return next((entry for key, entry in entries if folded(key) == name), None)


def get(entries: Object, key: str, read: Callable[..., T], *args: Any) -> T:
    """Return `read(entries[key], *args)`. Raise `BadInput` if the key is missing."""
    if key not in entries:
        raise BadInput(f"the field {shown(key)} is missing")
    try:
        return read(entries[key], *args)
    except BadInput as error:
        raise inside(error, key) from None


def optional(entries: Object, key: str, default: T, read: Callable[..., T], *args: Any) -> T:
    """Return `read(entries[key], *args)`, or `default` if the key is missing or its value null."""
    return default if entries.get(key) is None else get(entries, key, read, *args)


def left_out(key: str) -> BadInput:
    """Return the error for a missing field that a JSON library may have dropped for being zero."""
    return BadInput(
        f"the required field {shown(key)} is missing; if your JSON library leaves out 0, false "
        "and empty lists, as Go's omitempty does, turn that off"
    )


def get_even_zero(entries: Object, key: str, read: Callable[..., T], *args: Any) -> T:
    """Return `read(entries[key], *args)`, for a required field whose value may be 0 or empty.

    If the key is missing, raise a `BadInput` that says some JSON libraries omit such values.
    """
    if key not in entries:
        raise left_out(key)
    return get(entries, key, read, *args)


_MOST_ENTRIES = 4096
_LONGEST_KEY = 256


@lru_cache(maxsize=16)
def _memory(read: Callable[..., Any], context: str) -> dict[bytes, Any]:
    """Return the cache dict for the function `read`, a separate one for each `context` string."""
    return {}


def remembering(read: Callable[..., T], *context: Any) -> Callable[[Json], T]:
    """Return a cached function from a JSON value to `read(value, *context)`.

    The reader must be pure, and nobody may change its results.
    """
    memory: dict[bytes, T] = _memory(read, repr(context))

    def remembered(value: Json) -> T:
        try:
            # Unlike equality, this tells true from 1. Version 2 does not depend on object identity.
            key = marshal.dumps(value, 2)
        except ValueError:
            return read(value, *context)
        if (result := memory.get(key)) is None:
            result = read(value, *context)
            if len(memory) >= _MOST_ENTRIES:
                memory.clear()
            if len(key) <= _LONGEST_KEY:
                memory[key] = result
        return result

    return remembered
