import pytest
from mcp import types

from handrail.tools.results import MOST_RESULT_BYTES, read_result
from handrail.tools.tool import Tool


def answer(*texts, **fields):
    return types.CallToolResult(content=[types.TextContent(text=text) for text in texts], **fields)


@pytest.mark.parametrize(
    ("given", "value"),
    [
        (answer(), None),
        (answer("Booked."), "Booked."),
        (answer('{"id": 1}', '{"id": 2}'), [{"id": 1}, {"id": 2}]),
        (answer('{"id": 1, "score": NaN, "note": "a\\u0000b"}'), {"id": 1, "score": None, "note": "ab"}),
        (answer('"\\ud83d"'), '"\\ud83d"'),
        (answer("ignored", structured_content={"result": "ok"}), {"result": "ok"}),
    ],
)
def test_an_answer_becomes_plain_data_that_can_be_stored(given, value):
    assert read_result(given, None).value == value


def test_a_wrapped_value_is_unwrapped_where_the_schema_says_that_it_is_wrapped():
    assert read_result(answer(structured_content={"result": [1]}), {"properties": {"result": {}}}).value == [1]


def test_a_result_too_large_to_keep_is_unknown_and_not_a_failure():
    assert read_result(answer("x" * MOST_RESULT_BYTES), None).status == "unknown"


@pytest.mark.parametrize("rule", [{"pattern": r"^\p{L}+$"}, {"$ref": "#/$defs/Missing"}, {"type": "str"}])
def test_a_schema_that_cannot_be_read_is_left_to_its_server(rule):
    tool = Tool(types.Tool(name="greet", input_schema={"type": "object", "properties": {"name": rule}}))
    assert tool.checked({"name": "Zoë"}) == {"name": "Zoë"}
