"""A function as a tool: its schema, and the arguments that it gets."""

import inspect
from collections.abc import Callable
from typing import Any, NewType, TypeVar, get_args

from mcp import types
from mcp.server.mcpserver.utilities.func_metadata import func_metadata
from pydantic import PydanticUserError, ValidationError

from handrail.agents.authenticator import Caller
from handrail.errors import SetupError
from handrail.tools.tool import BadArguments, Tool

F = TypeVar("F", bound=Callable[..., Any])

IdempotencyKey = NewType("IdempotencyKey", str)
"""A parameter of this type gets the write's key, which is the same on every resend. A read's is empty."""

_MARK = "__handrail_tool__"


class Declined(Exception):
    """Raise it from a tool that has changed nothing. The graph's `on_error` sees the message as `error`."""


def tool(function: F) -> F:
    """Marks a function in a project's `extensions.py` as a tool. It stays an ordinary function."""
    if not callable(function):
        raise TypeError("tool takes no arguments. Write @tool, and name the function as graphs call it")
    setattr(function, _MARK, True)
    return function


def is_tool(value: object) -> bool:
    # Statically, because a proxy or a mock has every attribute.
    return inspect.getattr_static(value, _MARK, False) is True


class FunctionTool(Tool):
    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.function = function
        if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
            raise SetupError(f"The tool `{name}` yields. Return its result.")
        try:
            parameters = list(inspect.signature(function, eval_str=True).parameters.values())
        except Exception as error:
            raise SetupError(f"An annotation of the tool `{name}` cannot be read: {error}.") from None
        self.caller_names, self.key_names = _asking_for(Caller, parameters), _asking_for(IdempotencyKey, parameters)
        for each in parameters:
            if each.kind not in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY) or each.name.startswith("_"):
                raise SetupError(f"A graph cannot give `{each}` of the tool `{name}`. Use plain, named parameters.")
            if each.annotation is each.empty:
                raise SetupError(f"`{each.name}` of the tool `{name}` has no type. Add one, as in `{each.name}: str`.")
        try:
            self._described = func_metadata(function, [*self.caller_names, *self.key_names])
            schema = self._described.arg_model.model_json_schema(by_alias=True) | {"additionalProperties": False}
        except PydanticUserError as error:
            cause = error.message.splitlines()[0].rstrip(".")
            raise SetupError(f"The tool `{name}` takes a type that cannot be made from JSON: {cause}.") from None
        super().__init__(types.Tool(name=name, input_schema=schema, output_schema=self._described.output_schema))

    def typed(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """From JSON to the annotated types."""
        try:
            return self._described.validate_arguments(self.checked(arguments))
        except ValidationError as invalid:
            error = invalid.errors()[0]
            raise BadArguments(f"`{error['loc'][0]}` fails `{error['type']}`") from None


def _asking_for(kind: object, parameters: list[inspect.Parameter]) -> list[str]:
    return [
        each.name for each in parameters if each.annotation is kind or get_args(each.annotation) == (kind, type(None))
    ]
