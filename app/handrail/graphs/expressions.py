"""Sandboxed Jinja: expressions, which give values, and texts, which are said to the user."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import cache, cached_property
from typing import Any, Protocol, Self

import jinja2
from jinja2 import meta, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

from handrail.graphs.document import suggest

Path = tuple[str | int, ...]

_UNQUOTED_MOMENT = re.compile(r"\d{4}-\d\d-\d\d|\d\d?:\d\d")
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
_YES_OR_NO = {"yes": "true", "no": "false", "null": "none"}
_SHOW, _MONEY = "_show", "_money"
EACH, SOME, MONEY = "*", "?", ("$",)
"""In a path: every item of a list, and a key that is worked out. And the path of an amount under `| money`."""
_CLOSE_TAGS = "Close each {{ with }}, and each {% if %} with {% endif %}"


class Scope(Protocol):
    def get(self, name: str, /) -> Any: ...


class ExpressionError(Exception):
    """An expression failed on the values that it met. The message holds none of them."""


class _Missing(jinja2.ChainableUndefined):
    """A missing path is null, so it equals `none`."""

    def __eq__(self, other: object) -> bool:
        return other is None or isinstance(other, _Missing)

    def __hash__(self) -> int:
        return hash(None)


class _Sandbox(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        # `result.items` must be the key, or null, and never the method of that name.
        if isinstance(obj, dict):
            return obj.get(attribute, self.undefined(name=attribute))
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, dict) and isinstance(argument, str):
            return self.getattr(obj, argument)
        return super().getitem(obj, argument)


@cache
def _sandbox() -> _Sandbox:
    sandbox = _Sandbox(undefined=_Missing)
    sandbox.globals = {"days": lambda count: timedelta(days=count), "range": sandbox.globals["range"]}
    sandbox.filters["money"] = jinja2.pass_context(lambda context, amount: context[_MONEY](amount))
    sandbox.tests["none"] = lambda value: value is None or isinstance(value, _Missing)
    return sandbox


def to_json(value: Any) -> Any:
    match value:
        case None | jinja2.Undefined():
            return None
        case str() | bool() | int() | float():
            return value
        case datetime() | date():
            return value.isoformat()
        case time():
            return f"{value:%H:%M}"
        case timedelta():
            return value.days
        case dict():
            return {str(key): to_json(item) for key, item in value.items()}
        case list() | tuple() | range() | Iterator():
            return [to_json(item) for item in value]
    raise TypeError(f"{type(value).__name__} is not a value")


def _parse(source: str, advice: str) -> tuple[nodes.Template, frozenset[str]]:
    try:
        tree = _sandbox().parse(source)
        _check_filters(tree)
        reads = meta.find_undeclared_variables(tree)
    except jinja2.TemplateSyntaxError as error:
        raise ValueError(f"is not valid Jinja ({str(error.message).rstrip('.')}). {advice}") from None
    return tree, frozenset(reads)


def _check_filters(tree: nodes.Template) -> None:
    # Jinja itself lets an unknown filter inside a condition pass until it runs.
    for kind, known in ((nodes.Filter, _sandbox().filters), (nodes.Test, _sandbox().tests)):
        for node in tree.find_all(kind):
            if node.name not in known:
                advice = suggest(node.name, known, "Use one of Jinja's own, or remove it.").removesuffix(".")
                raise ValueError(f"uses `{node.name}`, which is not a {kind.__name__.lower()}. {advice}")


class _Compiled:
    source: str
    reads: frozenset[str]

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(
            cls.of,
            core_schema.str_schema(min_length=1, strip_whitespace=True),
            serialization=core_schema.plain_serializer_function_ser_schema(lambda compiled: compiled.source),
        )

    @classmethod
    @cache
    def of(cls, source: str) -> Self:
        return cls(source)

    def __init__(self, source: str) -> None:
        self.source = source

    def _failure(self, error: Exception) -> ExpressionError:
        return ExpressionError(f"`{self.source}` raised {type(error).__name__}")


def _advice_on(code: str, unquoted: str) -> str:
    """What was probably meant, should this expression be invalid."""
    if re.search(r"&&|\|\||![^=]|===|(?<![=!<>])=(?!=)", unquoted):
        return "Compare with `==`, and combine with `and`, `or` and `not`"
    return f"Check its brackets and quotes. For the text itself, write '\"{code}\"'"


class Expression(_Compiled):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        # YAML habits: Jinja would read a lone 2027-01-12 as a subtraction, and `yes` as a variable.
        self._code = repr(source) if _UNQUOTED_MOMENT.fullmatch(source) else _YES_OR_NO.get(source.lower(), source)
        unquoted = _QUOTED.sub("", self._code)
        if "{{" in unquoted or re.fullmatch(r"\$\{\w+\}", unquoted):
            raise ValueError("is an expression, not a text. Remove the braces, and join texts with `~`")
        if moment := _UNQUOTED_MOMENT.search(re.sub(r"\[[^\]]*\]", "", unquoted)):
            raise ValueError(f"has {moment[0]} without quotes. Write '{moment[0]}'")
        self._tree, self.reads = _parse("{{ (" + self._code + ") }}", _advice_on(self._code, unquoted))

    def keys_of(self, name: str) -> set[str]:
        """The keys that it reads from this variable."""
        paths = map(_path, self._tree.find_all((nodes.Getattr, nodes.Getitem)))
        return {str(path[1]) for path in paths if len(path) > 1 and path[0] == name and path[1] != SOME}

    @cached_property
    def _function(self) -> Callable[[dict[str, Any]], Any]:
        return _sandbox().compile_expression(self._code)

    def evaluate(self, scope: Scope) -> Any:
        try:
            return to_json(self._function({name: scope.get(name) for name in self.reads}))
        except Exception as error:
            raise self._failure(error) from error


@dataclass
class Rendered:
    text: str = ""
    paths: list[Path] = field(default_factory=list)
    """What was put in the text as it is, such as `opening.time`."""


class Text(_Compiled):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._tree: nodes.Template | None
        self._tree, self.reads = _parse(source, _CLOSE_TAGS) if "{" in source else (None, frozenset())
        self.tests = frozenset(_tested(self._tree) if self._tree else ())
        """The variables that the text is prepared to find empty."""

    @cached_property
    def _template(self) -> jinja2.Template:
        assert self._tree
        _mark_outputs(self._tree, {})
        return _sandbox().from_string(self._tree.set_environment(_sandbox()).set_lineno(1))  # type: ignore[arg-type]

    def render(self, scope: Scope, show: Callable[[Any, Path], str]) -> Rendered:
        if self._tree is None:
            return Rendered(self.source)
        rendered = Rendered()

        def record(value: Any, path: Path) -> str:
            if path and path[0] in self.reads:
                rendered.paths.append(path)
            else:
                path = ()  # A name of the text's own, such as a loop's, is not the field of that name.
            return show(to_json(value), path)

        try:
            rendered.text = self._template.render(
                {name: scope.get(name) for name in self.reads}
                | {_SHOW: record, _MONEY: lambda amount: show(to_json(amount), MONEY)}
            )
        except Exception as error:
            raise self._failure(error) from error
        rendered.text = rendered.text.strip()
        return rendered


def _mark_outputs(node: nodes.Node, loops: dict[str, Path]) -> None:
    if isinstance(node, nodes.For) and isinstance(node.target, nodes.Name):
        # Only a loop over a whole list shows each of its items.
        listed = _path(node.iter) if node.test is None else ()
        loops = loops | {node.target.name: (*listed, EACH) if listed else ()}
    elif isinstance(node, nodes.If):
        loops = dict.fromkeys(loops, ())
    if isinstance(node, nodes.Output):
        node.nodes = [_shown(each, loops) for each in node.nodes]
    for child in node.iter_child_nodes():
        _mark_outputs(child, loops)


def _shown(node: nodes.Expr, loops: dict[str, Path]) -> nodes.Expr:
    if isinstance(node, nodes.TemplateData):
        return node
    path = _path(node)
    if path and (listed := loops.get(str(path[0]))) is not None:
        path = (*listed, *path[1:]) if listed else ()
    return nodes.Call(nodes.Name(_SHOW, "load"), [node, nodes.Const(path)], [], None, None)


def _path(node: nodes.Node) -> Path:
    match node:
        case nodes.Name():
            return (node.name,)
        case nodes.Getattr() if inner := _path(node.node):
            return (*inner, node.attr)
        case nodes.Getitem(arg=nodes.Const(value=key)) if inner := _path(node.node):
            return (*inner, key)
        case nodes.Getitem(arg=nodes.Name()) if inner := _path(node.node):
            return (*inner, SOME)
    return ()


def _tested(tree: nodes.Template) -> Iterator[str]:
    for node in tree.find_all((nodes.If, nodes.CondExpr, nodes.Or, nodes.For)):
        part = getattr(node, "test", None) or getattr(node, "left", None) or node.iter  # type: ignore[attr-defined]
        yield from (name.name for name in [part, *part.find_all(nodes.Name)] if isinstance(name, nodes.Name))


Structure = Expression | list[Any] | dict[str, Any] | None
"""An expression, or lists and maps of them, as a tool's arguments may be."""


def structure_of(source: Any) -> Structure:
    if isinstance(source, dict):
        return {key: structure_of(item) for key, item in source.items()}
    if isinstance(source, list):
        return [structure_of(item) for item in source]
    return None if source is None else Expression.of(str(source).strip() or "''")


def map_structure(structure: Structure, function: Callable[[Expression], Any]) -> Any:
    if isinstance(structure, dict):
        return {key: map_structure(item, function) for key, item in structure.items()}
    if isinstance(structure, list):
        return [map_structure(item, function) for item in structure]
    return None if structure is None else function(structure)


def evaluate(structure: Structure, scope: Scope) -> Any:
    return map_structure(structure, lambda expression: expression.evaluate(scope))


def reads_of(structure: Structure) -> frozenset[str]:
    names: set[str] = set()
    map_structure(structure, lambda expression: names.update(expression.reads))
    return frozenset(names)
