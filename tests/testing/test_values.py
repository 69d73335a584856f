import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handrail.graphs.document import Document
from handrail.testing.values import Unquoted, same, to_yaml, typed


def read(source):
    return Document("test.yaml", source, Unquoted).data


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *[("7", 7), ("-7.5", -7.5), ("true", True), ("No", False), ("null", None)],
        *[('"7"', "7"), ("'yes'", "yes"), ('"007"', "007"), ("007", "007"), ("1e5", "1e5")],
        *[("14:00", "14:00"), ("2027-01-08", "2027-01-08"), ("+14165550142", "+14165550142")],
    ],
)
def test_a_scalar_has_the_type_that_it_has_in_json(written, value):
    assert repr(typed(read(f"value: {written}"))["value"]) == repr(value)


@pytest.mark.parametrize(
    ("written", "actual", "holds"),
    [
        *[("yes", True, True), ("yes", "yes", True), ("2", 2.0, True)],
        *[("1", True, False), ("7", "7", False), ("[1]", [1, 2], False), ("{a: 1}", {"a": 1, "b": 2}, False)],
    ],
)
def test_what_counts_as_the_same(written, actual, holds):
    assert same(read(f"value: {written}")["value"], actual) is holds


texts = st.text() | st.text("0.1-e+ #:{}\n\"'\\") | st.sampled_from(["yEs", "null", "~", "<<", r"\ud83d\ude00"])
scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts


@settings(max_examples=300, deadline=None, database=None)
@given(st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(texts, inner), max_leaves=5))
def test_a_written_value_reads_back_the_same(value):
    assert repr(typed(read(to_yaml({"value": value})))["value"]) == repr(value)
