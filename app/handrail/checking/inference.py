"""The shape of an expression's value, as far as field types and tools' output schemas tell it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from jinja2 import Environment, nodes

from handrail.checking.shapes import ANYTHING, NoSuchPart, Shape
from handrail.fields import FIELD_TYPES
from handrail.graphs.expressions import Expression, Text
from handrail.graphs.schema import Field
from handrail.tools.tool import Tool

Shapes = Mapping[str, Shape]

_NOT_STRINGS = {"integer": "integer", "number": "number", "money": "number", "boolean": "boolean"}


def field_shape(field: Field) -> Shape:
    if field.type not in FIELD_TYPES or field.from_token:
        return ANYTHING
    one = {"type": _NOT_STRINGS.get(field.type, "string"), "enum": list(field.choices)}
    return Shape.of({"type": "array", "items": one} if field.multiple else one)


def result_shape(tool: Tool) -> Shape:
    shape = Shape.of(tool.output_schema)
    if shape.keys == {"result"}:
        shape = shape.part("result")
        # A wrapped text is read as JSON where it can be.
        return ANYTHING if "string" in shape.kinds else shape
    return shape if shape.keys else ANYTHING


def shape_of(expression: Expression, variables: Shapes) -> Shape:
    with suppress(NoSuchPart):
        if expression.reads:
            return _follow(next(_tree(expression).find_all(nodes.Output)).nodes[0], variables)
    return ANYTHING


def dead_paths(leaf: Expression | Text, variables: Shapes) -> Iterator[str]:
    """A message for each path that the shapes rule out."""
    if not leaf.reads:
        return
    tree = _tree(leaf)
    own = {name.name for name in tree.find_all(nodes.Name) if name.ctx != "load"}
    variables = {name: shape for name, shape in variables.items() if name not in own}
    for node in tree.find_all((nodes.Getattr, nodes.Getitem)):
        try:
            _follow(node, variables)
        except NoSuchPart as error:
            yield str(error)


def _tree(leaf: Expression | Text) -> nodes.Template:
    return Environment().parse(leaf.source if isinstance(leaf, Text) else "{{ (" + leaf.source + ") }}")


def _follow(node: nodes.Node, variables: Shapes) -> Shape:
    match node:
        case nodes.Name():
            return variables.get(node.name, ANYTHING)
        case nodes.Filter(name="first" | "last", node=nodes.Expr() as whole):
            return _follow(whole, variables).item()
        case nodes.Getattr(node=whole, attr=key) | nodes.Getitem(node=whole, arg=nodes.Const(value=key)):
            shape = _follow(whole, variables)
            try:
                return shape.part(key)
            except NoSuchPart as error:
                raise NoSuchPart(f"`{_written(whole)}` {error}") from None
    return ANYTHING


def _written(node: nodes.Node | None) -> str:
    match node:
        case nodes.Getattr():
            return f"{_written(node.node)}.{node.attr}"
        case nodes.Getitem(arg=nodes.Const(value=key)):
            return f"{_written(node.node)}[{key!r}]"
        case nodes.Filter():
            return f"({_written(node.node)} | {node.name})"
    return getattr(node, "name", "")
