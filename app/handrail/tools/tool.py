"""A tool as its server lists it."""

from functools import cached_property
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from jsonschema.protocols import Validator
from jsonschema.validators import validator_for
from mcp import types
from referencing import Registry


class BadArguments(Exception):
    """Names the argument and the rule, and never the value."""


class Tool:
    def __init__(self, listed: types.Tool) -> None:
        self.name, self.input_schema, self.output_schema = listed.name, listed.input_schema, listed.output_schema

    @cached_property
    def _validator(self) -> Validator:
        # An empty registry, so that a `$ref` in a server's schema fetches nothing.
        return validator_for(self.input_schema, Draft202012Validator)(self.input_schema, registry=Registry())

    def checked(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """The arguments to send. An unset one is left out where the tool takes no null."""
        if not (errors := list(self._validator.iter_errors(arguments))):
            return arguments
        unset = {error.path[0] for error in errors if len(error.path) == 1 and error.instance is None}
        arguments = {name: value for name, value in arguments.items() if name not in unset}
        if error := best_match(self._validator.iter_errors(arguments)):
            if error.validator in ("required", "additionalProperties") and not error.path:
                raise BadArguments(error.message)
            raise BadArguments(
                f"`{error.path[0] if error.path else 'arguments'}` fails `{error.validator}: {error.validator_value}`"
            )
        return arguments
