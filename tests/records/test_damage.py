"""However a file is damaged, it gets a verdict or a clear error, and never an exception."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.records import independent, rainforest

pytestmark = pytest.mark.filterwarnings("ignore::UnicodeWarning")  # stray bytes are expected

RECORDS = [
    json.dumps(record | {"steps": record["steps"][:12]})
    for record in independent("conforming") + independent("loose")
]
TABLES = [rainforest("components", "export", game).out for game in ("costa-rica", "tropico")]
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=40)

WORDS = ["reveal", "take", "pass", "count", "as_many", "red", "frog", "forest", "1-2", "", "\ud800"]
KEYS = ["tile", "expect", "refused", "group", "color", "answers", "legal", "animals", "at", "tiles"]
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.integers()
    | st.floats()
    | st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=2)
    ),
    max_leaves=4,
)


@st.composite
def damaged_values(draw):
    record = json.loads(draw(st.sampled_from(RECORDS)))
    for _ in range(draw(st.integers(1, 3))):
        holder, key = record, draw(st.sampled_from(["setup", "steps", "steps", *record]))
        while isinstance(
            inner := holder.get(key) if isinstance(holder, dict) else holder[key], dict | list
        ):
            if not inner or not draw(st.integers(0, 7)):
                break
            holder, key = (
                inner,
                draw(
                    st.sampled_from(list(inner) if isinstance(inner, dict) else range(len(inner)))
                ),
            )
        if isinstance(holder, dict) and not draw(st.integers(0, 3)):
            holder.pop(key, None)
            holder[draw(st.sampled_from([*KEYS, "x_gone"]))] = draw(VALUES)
        else:
            holder[key] = draw(VALUES)
    return json.dumps(record).encode()


@st.composite
def damaged_bytes(draw, texts):
    data = draw(st.sampled_from(texts)).encode(draw(st.sampled_from(["utf-8", "utf-8", "utf-16"])))
    for _ in range(draw(st.integers(1, 3))):
        at, length = draw(st.integers(0, len(data))), draw(st.sampled_from([0, 1, 7, 10**6]))
        patch = draw(
            st.binary(max_size=3) | st.sampled_from([b'"', b",", b"\n", b"]", b"{", b"|", b"9"])
        )
        data = data[:at] + patch + data[at + length :]
    return data


@SEEDED
@given(damaged_values() | damaged_bytes(RECORDS))
def test_a_damaged_record(data):
    run = rainforest("check", "--report", "json", "-", input=data)
    statuses = {result["status"] for result in run.report["results"]}
    assert run.status == (2 if "error" in statuses else 1 if "fail" in statuses else 0)
    for result in run.report["results"]:
        assert result["status"] == "pass" or result["message"]
        assert result["status"] != "fail" or result["clauses"]
    assert rainforest("replay", "-", input=data).status in (0, 1, 2)


@SEEDED
@given(data=damaged_bytes(TABLES))
def test_a_damaged_table(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "damaged.csv"
    path.write_bytes(data)
    run = rainforest("components", "check", path)
    assert {0: "0 errors", 1: "ERROR", 2: "damaged.csv"}[run.status] in run.out
