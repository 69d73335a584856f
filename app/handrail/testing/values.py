"""The values in a test file, which are JSON's: a date, a time or 007 is text with or without quotes."""

import json
import re
from typing import Any

import yaml

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+([eE][-+]?[0-9]+)?)?")
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


class Unquoted(str):
    """Text that may stand for a number or a boolean."""


def typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item) for item in value]
    if not isinstance(value, Unquoted):
        return value
    if number := _NUMBER.fullmatch(value):
        return float(value) if number[2] else int(value)
    return _BOOLEANS.get(value.lower(), str(value))


def same(expected: Any, actual: Any) -> bool:
    if isinstance(expected, dict):
        return isinstance(actual, dict) and expected.keys() == actual.keys() and has(expected, actual)
    if isinstance(expected, list):
        return isinstance(actual, list) and len(expected) == len(actual) and all(map(same, expected, actual))
    if isinstance(expected, Unquoted) and expected.lower() in ("yes", "no") and expected == actual:
        return True
    value = typed(expected)
    # To Python, 1 equals true.
    return bool(value == actual) and isinstance(value, bool) == isinstance(actual, bool)


def has(expected: dict[str, Any], actual: dict[str, Any]) -> bool:
    """Keys that are not expected do not count, and a missing one is null."""
    return all(same(value, actual.get(key)) for key, value in expected.items())


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        needs_quotes = typed(Unquoted(data)) != data or "\\" in data or not data.replace("\n", "").isprintable()
        style = '"' if needs_quotes else "|" if "\n" in data else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)


def to_yaml(value: dict[str, Any]) -> str:
    """Reading it back as a test file gives the same value."""
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10_000)


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
