"""What a JSON Schema says that a value can be. Whatever it leaves open, or cannot be read here, can be anything."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any

from handrail.graphs.document import suggest

Schema = dict[str, Any]

_MOST_NESTING = 8
_KINDS: dict[str, tuple[type, str]] = {
    "string": (str, "a text"),
    "integer": (int, "a whole number"),
    "number": (float, "a number"),
    "boolean": (bool, "true or false"),
    "array": (list, "a list"),
    "object": (dict, "a map"),
}


class NoSuchPart(Exception):
    """Its message follows the name of the value that lacks the part."""


@dataclass(frozen=True)
class Shape:
    forms: list[tuple[Schema, Any]]
    """The alternatives, each with the whole schema in which its references are looked up."""

    @classmethod
    def of(cls, schema: Any, root: Any = None) -> "Shape":
        return cls([(form, root or schema) for form in _forms(schema, root or schema, 0) or [{}]])

    @classmethod
    def either(cls, shapes: Iterable["Shape"]) -> "Shape":
        return cls([form for shape in shapes for form in shape.forms] or ANYTHING.forms)

    @property
    def kinds(self) -> set[str]:
        return {kind for form, _ in self.forms for kind in _kinds(form)}

    @property
    def values(self) -> list[Any] | None:
        """All that it can be, where the schema lists them."""
        lists = [form.get("enum") for form, _ in self.forms if form.get("type") != "null"]
        return [value for each in lists for value in each or ()] if lists and all(lists) else None

    @property
    def keys(self) -> set[str]:
        return {key for form, _ in self.forms for key in form.get("properties", ())}

    @property
    def required(self) -> set[str]:
        maps = [set(form.get("required", ())) for form, _ in self.forms if "object" in _kinds(form)]
        return set.intersection(*maps) if maps else set()

    def __str__(self) -> str:
        return " or ".join(words for kind, (_, words) in _KINDS.items() if kind in self.kinds) or "null"

    def overlaps(self, other: "Shape") -> bool:
        mine, theirs = ({kind.replace("integer", "number") for kind in each.kinds} for each in (self, other))
        return bool(mine & theirs - {"null"})

    def item(self) -> "Shape":
        lists = [(form, root) for form, root in self.forms if "array" in _kinds(form)]
        return Shape.either(Shape.of("prefixItems" in form or form.get("items"), root) for form, root in lists)

    def part(self, key: Any) -> "Shape":
        if not isinstance(key, str):
            if self.kinds == {"object"} and self.keys:
                raise NoSuchPart(f"is a map, not a list. Use one of its keys: {', '.join(sorted(self.keys))}.")
            return self.item()
        if any(hasattr(_KINDS[kind][0], key) for kind in self.kinds & _KINDS.keys() - {"object"}):
            return ANYTHING
        maps = [(form, root) for form, root in self.forms if "object" in _kinds(form)]
        if found := [Shape.of(part, root) for form, root in maps if (part := _property(form, key)) is not None]:
            return Shape.either(found)
        if maps:
            raise NoSuchPart(f"has no `{key}`. {suggest(key, self.keys) if self.keys else 'Remove it.'}")
        advice = "Take an item first, as with `[0]`." if "array" in self.kinds else "Use it as it is."
        raise NoSuchPart(f"is {self}, so it has no `{key}`. {advice}")


def _kinds(form: Schema) -> set[str]:
    kinds = form.get("type", ())
    named = {kind for kind in [*_KINDS, "null"] if kind in (kinds if isinstance(kinds, list) else [kinds])}
    return named or ({"object"} if "properties" in form else {*_KINDS, "null"})


def _property(form: Schema, key: str) -> Any:
    if key in form.get("properties", ()):
        return form["properties"][key]
    if "patternProperties" in form:
        return {}
    # Few servers forbid other keys, but one that lists its keys neither reads nor gives others.
    others = form.get("additionalProperties", "properties" not in form)
    return None if others is False else others


def _forms(schema: Any, root: Any, depth: int) -> list[Schema]:
    if not isinstance(schema, dict) or depth > _MOST_NESTING or schema.keys() & {"if", "dependentSchemas"}:
        return [{"additionalProperties": True}]
    expected = {"properties": dict, "required": list, "enum": list, "allOf": list, "anyOf": list, "oneOf": list}
    schema = {key: value for key, value in schema.items() if isinstance(value, expected.get(key, object))}
    if "const" in schema:
        schema["enum"] = [schema["const"]]
    demands = [[part] for part in schema.pop("allOf", ())]
    demands += [schema.pop(key) for key in ("anyOf", "oneOf") if key in schema]
    if "$ref" in schema:
        demands.append([_referred(str(schema.pop("$ref")), root)])
    forms = [schema]
    for ways in demands:
        forms = [_merged(form, other) for form in forms for way in ways for other in _forms(way, root, depth + 1)]
    return forms


def _referred(reference: str, root: Any) -> Any:
    start, *keys = reference.split("/")
    found = reduce(lambda part, key: part.get(key) if isinstance(part, dict) else None, keys, root)
    return found if start == "#" else None


def _merged(first: Schema, second: Schema) -> Schema:
    merged = first | second | {"required": [*first.get("required", ()), *second.get("required", ())]}
    if "properties" in merged:
        merged["properties"] = first.get("properties", {}) | second.get("properties", {})
    return merged


ANYTHING = Shape([({}, {})])
