"""What became of a call, and a tool's answer as plain data."""

from dataclasses import dataclass
from typing import Any, Literal

import msgspec
from mcp.types import CallToolResult, TextContent
from pydantic_core import from_json

MOST_RESULT_BYTES = 1_000_000


@dataclass(frozen=True, slots=True)
class ToolResult:
    status: Literal["succeeded", "failed", "not_sent", "refused", "unknown"]
    value: Any = None
    """The result, or the tool's own words for its failure."""
    cause: str | None = None
    """What went wrong, in words that hold no value of the user's."""


def read_result(answer: CallToolResult, output_schema: dict[str, Any] | None) -> ToolResult:
    texts = [part.text.replace("\0", "") for part in answer.content if isinstance(part, TextContent)]
    if answer.is_error:
        return failure(" ".join(texts))
    value = answer.structured_content
    if value is None:
        parts = [_json_or_text(text) for text in texts]
        value = parts[0] if len(parts) == 1 else parts or None
    elif _is_wrapped(value, output_schema):
        value = value["result"]
        value = _json_or_text(value) if isinstance(value, str) and value[:1] in "{[" else value
    return success(value)


def failure(words: str) -> ToolResult:
    return ToolResult("failed", _storable(words)[:1000], "The tool answered with an error")


def success(value: Any) -> ToolResult:
    encoded = msgspec.json.encode(value)
    if len(encoded) > MOST_RESULT_BYTES:
        return ToolResult("unknown", cause=f"The result is larger than {MOST_RESULT_BYTES} bytes")
    # Read back, so that the turn goes on with what will be stored: NaN, for one, becomes null.
    value = msgspec.json.decode(encoded)
    return ToolResult("succeeded", _storable(value) if b"\\u0000" in encoded else value)


def _is_wrapped(value: Any, schema: dict[str, Any] | None) -> bool:
    """Python servers put a list or a scalar under `result`, and say so in the schema."""
    return isinstance(value, dict) and list(value) == ["result"] == list((schema or {}).get("properties", ()))


def _json_or_text(text: str) -> Any:
    try:
        # Python servers write NaN, which a strict reader would refuse along with the rest.
        return from_json(text, allow_inf_nan=True)
    except ValueError:
        return text


def _storable(value: Any) -> Any:
    """Without NUL, which is never stored."""
    if isinstance(value, dict):
        return {_storable(key): _storable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_storable(item) for item in value]
    return value.replace("\0", "") if isinstance(value, str) else value
