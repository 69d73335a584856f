"""A tool as its server lists it."""

import re
from functools import cached_property
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import UnknownType, best_match
from jsonschema.protocols import Validator
from jsonschema.validators import validator_for
from mcp import types
from referencing import Registry
from referencing.exceptions import Unresolvable


class BadArguments(Exception):
    """Names the argument and the rule, and never the value."""


class Tool:
    def __init__(self, listed: types.Tool) -> None:
        self.name, self.input_schema, self.output_schema = listed.name, listed.input_schema, listed.output_schema
        hints = listed.annotations
        self.is_destructive = bool(hints and hints.destructive_hint and not hints.read_only_hint)

    @cached_property
    def _validator(self) -> Validator:
        # An empty registry, so that a `$ref` in a server's schema fetches nothing.
        return validator_for(self.input_schema, Draft202012Validator)(self.input_schema, registry=Registry())

    def accepts(self, arguments: dict[str, Any]) -> bool:
        try:
            self.checked(arguments)
        except BadArguments:
            return False
        return True

    def checked(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """The arguments to send. An unset one is left out where the tool takes no null."""
        try:
            errors = list(self._validator.iter_errors(arguments))
        except (Unresolvable, UnknownType, re.error):
            # A schema that cannot be read here, such as a pattern in JavaScript's dialect, is left to its server.
            return arguments
        if not errors:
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
