"""Prompts, built from `prompts.yaml` and cut to a size that no conversation or project can grow."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

MOST_TOKENS = 1400
"""With the answer's schema. It leaves room under 1,500 for the chat template."""

# The model's tokenizer is unknown, so this counts high: three letters, a digit or a byte of another script each.
_TOKEN = re.compile(rb" ?[A-Za-z]{1,3}| ?[!-/:-@\[-`{-~]{1,2}|.", re.DOTALL)
_GAP = " [...] "


@dataclass(frozen=True, slots=True)
class Prompt:
    name: str
    instructions: str
    content: str
    schema: dict[str, Any]
    cut: frozenset[str]
    """The sections that the model does not see whole."""


def build_prompt(name: str, schema: dict[str, Any], **sections: str) -> Prompt:
    template = _templates()[name]
    room = MOST_TOKENS - tokens_in(template["instructions"]) - tokens_in(json.dumps(schema, separators=(",", ":")))
    parts, cut = [], set()
    for section, (heading, most) in reversed(template["sections"].items()):
        whole, frame = sections.get(section, ""), f"{heading}:\n{{}}\n\n"
        if text := clip(whole, min(most, room - tokens_in(frame))):
            parts.append(frame.format(text))
            room -= tokens_in(parts[-1])
        if text != whole:
            cut.add(section)
    return Prompt(name, template["instructions"], "".join(reversed(parts)).strip(), schema, frozenset(cut))


def room_for(name: str, section: str) -> int:
    return int(_templates()[name]["sections"][section][1])


def object_of(**properties: Any) -> dict[str, Any]:
    """An object in the form that strict endpoints demand."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def tokens_in(text: str) -> int:
    return len(_tokens(text))


def clip(text: str, most: int) -> str:
    """It keeps both ends, since people put the point first or last."""
    tokens = _tokens(text)
    if len(tokens) <= most:
        return text
    half = (most - tokens_in(_GAP)) // 2
    if half <= 0:
        return ""
    return _GAP.join(b"".join(end).decode(errors="ignore").strip() for end in (tokens[:half], tokens[-half:]))


def fitting(lines: Iterable[str], most: int) -> list[str]:
    """The first lines, as many as fit."""
    kept = []
    for line in lines:
        if (most := most - tokens_in(line) - 1) < 0:
            break
        kept.append(line)
    return kept


def _tokens(text: str) -> list[bytes]:
    return _TOKEN.findall(text.encode(errors="replace"))


@cache
def _templates() -> Any:
    return yaml.safe_load(files(__package__).joinpath("prompts.yaml").read_bytes())
