"""A call's `with` against its tool's input schema. Only what cannot fit is reported."""

import json
import re
from collections.abc import Set
from dataclasses import dataclass
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import UnknownType, best_match
from jsonschema.protocols import Validator
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable

from handrail.checking.inference import Shapes, shape_of
from handrail.checking.shapes import NoSuchPart, Shape
from handrail.graphs.document import Location, suggest
from handrail.graphs.expressions import Expression, ExpressionError, Structure
from handrail.graphs.findings import Findings
from handrail.tools.tool import Tool


@dataclass(frozen=True)
class Arguments:
    tool: Tool
    variables: Shapes
    tested: Set[str]
    """The variables that a condition reads, so that some of their values may never come this far."""

    def findings(self, arguments: dict[str, Structure], location: Location) -> Findings:
        return self._map(arguments, Shape.of(self.tool.input_schema), location, f"`{self.tool.name}`")

    def _map(self, given: dict[str, Structure], wanted: Shape, location: Location, owner: str) -> Findings:
        missing = wanted.required - given.keys()
        for name, value in given.items():
            try:
                part = wanted.part(name)
            except NoSuchPart:
                advice = suggest(name, wanted.keys) if wanted.keys else "Remove it."
                # A misspelled name is also a missing one; its suggestion says it all.
                missing -= {each for each in missing if f"`{each}`" in advice}
                yield (*location, name), f"{owner} takes no `{name}`. {advice}"
                continue
            if value is None and name in wanted.required and "null" not in part.kinds:
                yield (*location, name), f"`{name}` of {owner} needs a value. Give it one."
            yield from self._value(value, part, (*location, name), f"`{name}` of {owner}")
        for name in missing:
            yield location, f"{owner} needs `{name}`. Add it under `with`."

    def _value(self, given: Structure, wanted: Shape, location: Location, subject: str) -> Findings:
        if isinstance(given, dict) and "object" in wanted.kinds:
            yield from self._map(given, wanted, location, subject)
        elif isinstance(given, list) and "array" in wanted.kinds:
            for index, item in enumerate(given):
                yield from self._value(item, wanted.item(), (*location, index), f"An item of {subject}")
        elif isinstance(given, dict | list):
            yield location, f"{subject} must be {wanted}, not {'a map' if isinstance(given, dict) else 'a list'}."
        elif given and (fault := self._variable(given, wanted) if given.reads else _literal(given, wanted)):
            yield location, f"{subject} {fault}"

    def _variable(self, given: Expression, wanted: Shape) -> str | None:
        shape = shape_of(given, self.variables)
        if not shape.overlaps(wanted):
            return f"must be {wanted}, but `{given.source}` is {shape}. {_conversion(shape, wanted)}"
        if "array" in shape.kinds & wanted.kinds:
            shape, wanted = shape.item(), wanted.item()
        if shape.values and wanted.values:
            refused = [value for value in shape.values if value not in wanted.values]
            if refused == shape.values or (refused and not given.reads & self.tested):
                return f"cannot be `{refused[0]}`, which `{given.source}` may be. {_options(refused[0], wanted.values)}"
        return None


def _literal(given: Expression, wanted: Shape) -> str | None:
    try:
        value = given.evaluate({})
        faults = [best_match(_validator(root).evolve(schema=form).iter_errors(value)) for form, root in wanted.forms]
    except (ExpressionError, Unresolvable, UnknownType, re.error):
        return None
    # A null is left out where the tool takes none.
    if value is None or not (all(faults) and faults[0]):
        return None
    if wanted.values:
        return f"cannot be {json.dumps(value)}. {_options(value, wanted.values)}"
    if faults[0].validator == "type" and not faults[0].path:
        advice = f" For the text, write '\"{given.source}\"'." * ("string" in wanted.kinds)
        return f"must be {wanted}, not {json.dumps(value)}.{advice}"
    return f"cannot be {json.dumps(value)}: {faults[0].message}."


def _validator(schema: Any) -> Validator:
    return validator_for(schema, Draft202012Validator)(schema, registry=Registry())


def _options(value: Any, values: list[Any]) -> str:
    return suggest(str(value), map(str, values))


def _conversion(shape: Shape, wanted: Shape) -> str:
    if "object" in shape.kinds and shape.keys:
        return f"Pass one of its keys: {', '.join(sorted(shape.keys))}."
    if "array" in wanted.kinds:
        return "Put it in brackets, or pass another value."
    return "Pass another value, or convert it with a filter such as `| string`, `| int` or `| first`."
