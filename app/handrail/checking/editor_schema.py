"""The JSON Schema of a graph file: the loader's own models, widened to every form in which people may write them."""

from collections.abc import Callable
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from handrail.fields import FIELD_TYPES
from handrail.graphs.schema import Definition
from handrail.graphs.wording import built_in_wording

# The loader reads every scalar as text, whereas an editor takes `5` for a number and `yes` for a string.
_SCALAR = {"type": ["string", "number", "boolean"]}
_TRUTHS = ["true", "false", "yes", "no", "on", "off", "t", "f", "y", "n", "0", "1"]
_TRUTH = "|".join("".join(f"[{letter}{letter.upper()}]" for letter in word) for word in _TRUTHS)
_NULL = {"type": "null"}


def graph_schema() -> dict[str, Any]:
    schema = Definition.model_json_schema(schema_generator=_AsWritten)
    # Offered but not demanded, since a project may add types.
    schema["$defs"]["Field"]["properties"]["type"] = {"anyOf": [{"enum": sorted(FIELD_TYPES)}, {"type": "string"}]}
    lines = {key: _SCALAR | {"description": line} for key, line in built_in_wording().items()}
    schema["properties"]["wording"] |= {"properties": lines, "additionalProperties": False}
    return {"$schema": "http://json-schema.org/draft-07/schema#", **schema, "title": "Handrail graph"}


class _AsWritten(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        return super().str_schema(schema) | _SCALAR

    def bool_schema(self, schema: core_schema.BoolSchema) -> JsonSchemaValue:
        return _any_of({"type": "boolean"}, {"type": ["string", "integer"], "pattern": f"^({_TRUTH})$"})

    def int_schema(self, schema: core_schema.IntSchema) -> JsonSchemaValue:
        return _any_of(super().int_schema(schema), {"type": "string", "pattern": r"^\s*[+-]?[\d_]+(\.0+)?\s*$"})

    def float_schema(self, schema: core_schema.FloatSchema) -> JsonSchemaValue:
        return _any_of(super().float_schema(schema), {"type": "string", "pattern": r"^\s*[+-]?[\d.][\d_.eE+-]*\s*$"})

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        """The short forms are found by trying them on the validator, so a new one needs nothing here."""
        full = super().function_before_schema(schema)

        def lengthens(short: Any) -> bool:
            return _changes(schema["function"]["function"], short)

        forms = [full]
        if full.get("type") == "array":
            if lengthens(["word"]):
                full["items"] = _any_of(full["items"], _SCALAR)
            if lengthens("word"):
                forms.append(full["items"])
        elif full.get("type") == "object":
            if lengthens({"key": "word"}):
                full["additionalProperties"] = _any_of(full["additionalProperties"], _SCALAR, _NULL)
            if lengthens(["word"]):
                forms.append({"type": "array", "items": _SCALAR})
        elif lengthens("word"):
            forms.append(_SCALAR)
        return _any_of(*forms, _NULL) if lengthens(None) else _any_of(*forms)


def _changes(validator: Callable[..., Any], value: Any) -> bool:
    try:
        return bool(validator(value) != value)
    except ValueError:
        return False


def _any_of(*forms: JsonSchemaValue) -> JsonSchemaValue:
    return {"anyOf": list(forms)} if len(forms) > 1 else forms[0]
