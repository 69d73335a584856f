"""Schemas as other servers write them. What they leave open raises no alarm."""

import pytest
from mcp import types

from handrail.checking.arguments import Arguments
from handrail.checking.inference import dead_paths, result_shape
from handrail.checking.shapes import Shape
from handrail.graphs.expressions import Expression, Text, structure_of
from handrail.tools.tool import Tool

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}


def keyed(**properties):
    return {"type": "object", "properties": properties}


def faults(schema, **arguments):
    tool = Tool(types.Tool(name="send", input_schema={"type": "object"} | schema))
    variables = {"count": Shape.of({"type": "number"}), "word": Shape.of(TEXT)}
    return [message for _, message in Arguments(tool, variables, set()).findings(structure_of(arguments), ())]


def dead(schema, leaf):
    return set(
        dead_paths(leaf, {"result": result_shape(Tool(types.Tool(name="t", input_schema={}, output_schema=schema)))})
    )


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({}, {"b": ["1"]}),
        (keyed() | {"additionalProperties": True}, "1"),
        (keyed() | {"patternProperties": {"^a": WHOLE}}, "1"),
        (keyed(a=True), "word"),
        (keyed(a=WHOLE), "count"),
        (keyed(a=WHOLE), "word | int"),
        (keyed(a=WHOLE), "none"),
        (keyed(a=TEXT), "2027-01-12"),
        (keyed(a={"type": ["string", "integer"]}), "1"),
        (keyed(a={"type": "string", "pattern": r"\p{L}"}), "'x'"),
        (keyed(a={"type": "text"}), "1"),
        (keyed(a={"type": "string", "required": True}), "'x'"),
        (keyed(a={"$ref": "other.json"}), "1"),
        (keyed(a={"$ref": "#/properties/a"}), "1"),
        (keyed(a=TEXT, b=TEXT) | {"oneOf": [{"required": ["a"]}, {"required": ["b"]}]}, "word"),
        ({"allOf": [keyed(a=TEXT), keyed(b=TEXT)]}, "word"),
    ],
)
def test_an_argument_that_may_fit_is_let_be(schema, value):
    assert faults(schema, a=value) == []


@pytest.mark.parametrize(
    ("schema", "value", "words"),
    [
        (keyed(), "1", "takes no `a`"),
        (keyed(a=WHOLE), "2.5", "must be a whole number, not 2.5"),
        (keyed(a={"const": "x"}), "'y'", 'cannot be "y"'),
        (keyed(a=TEXT), ["word"], "must be a text, not a list"),
        (keyed(a={"type": "array", "items": TEXT}), "word", "Put it in brackets"),
        (keyed(a={"type": "array", "items": TEXT}), ["count"], "An item of `a` of `send` must be a text"),
        (keyed(a=TEXT) | {"required": ["a"]}, None, "needs a value"),
        ({"additionalProperties": WHOLE}, "word", "must be a whole number"),
    ],
)
def test_an_argument_that_cannot_fit_is_told_why(schema, value, words):
    (fault,) = faults(schema, a=value)
    assert words in fault


@pytest.mark.parametrize(
    ("schema", "source"),
    [
        (None, "result.any[0].thing"),
        (keyed(), "result.anything"),
        (keyed(result=TEXT), "result.read_as_json"),
        (keyed(name=TEXT), "result.name.split()[0] ~ result.name[0] ~ result['name'][1:]"),
        (keyed(child={"$ref": "#"}), "result.child.child.child"),
        ({"anyOf": [keyed(a=TEXT), keyed(b=TEXT)]}, "result.a or result.b"),
    ],
)
def test_a_path_that_may_exist_is_let_be(schema, source):
    assert not dead(schema, Expression(source))


def test_a_path_is_followed_through_a_filter_but_not_into_a_texts_own_name():
    schema = keyed(rows={"type": "array", "items": keyed(id=TEXT)})
    assert dead(schema, Expression("(result.rows | first).ids.x")) == {
        "`(result.rows | first)` has no `ids`. Did you mean `id`?"
    }
    assert not dead(schema, Text("{% for result in result.rows %}{{ result.id }}{% endfor %}"))
