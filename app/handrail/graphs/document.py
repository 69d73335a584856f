"""A YAML file as plain data that remembers its lines. Every scalar stays text until the schema says what it is."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from handrail.errors import SetupError

Location = Sequence[str | int]

_JSON_SURROGATES = re.compile(r"\\u(d[89ab]\w\w)\\u(d[c-f]\w\w)", re.IGNORECASE)
_QUOTE_IT = "Put the whole text in quotes."
_MOST_VALUES = 100_000


@dataclass(frozen=True, order=True)
class Problem:
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class GraphError(SetupError):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    known = sorted(known)
    if close := get_close_matches(name.lower(), [each.lower() for each in known], 1):
        return f"Did you mean `{next(each for each in known if each.lower() == close[0])}`?"
    return otherwise or f"Use one of: {', '.join(known)}."


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise GraphError([Problem(str(path), line, "This file is not UTF-8. Save it with that encoding.")]) from None
    except OSError as error:
        raise GraphError([Problem(str(path), 1, f"This file cannot be read: {error.strerror}.")]) from None


class Document:
    def __init__(self, file: str, source: str, unquoted: type[str] = str) -> None:
        """Scalars without quotes get the type `unquoted`, for a schema that must tell 7 from "7"."""
        self.file, self.source, self._unquoted = file, source, unquoted
        self._lines: dict[tuple[str | int, ...], int] = {}
        self._problems: list[Problem] = []
        self._rows = source.split("\n")
        try:
            root = yaml.compose(_JSON_SURROGATES.sub(_join_surrogates, source), yaml.CBaseLoader)
        except yaml.YAMLError as error:
            raise GraphError([self._syntax_problem(error)]) from None
        self.data = self._plain(root, ()) if root else None
        if self._problems:
            raise GraphError(self._problems)

    def problem(self, location: Location, message: str) -> Problem:
        """A problem at the nearest place of `location` that the file has."""
        places = (tuple(location[:length]) for length in range(len(location), 0, -1))
        return Problem(self.file, next((self._lines[place] for place in places if place in self._lines), 1), message)

    def _plain(self, node: yaml.Node, location: tuple[str | int, ...]) -> Any:
        self._lines.setdefault(location, node.start_mark.line + 1)
        if len(location) > 50 or len(self._lines) > _MOST_VALUES:
            raise GraphError(
                [self.problem(location, "This file is too large or too deep. Split it, or use fewer aliases.")]
            )
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*location, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, location)
        if node.style:  # type: ignore[attr-defined]
            return node.value
        rest = self._rows[node.end_mark.line][node.end_mark.column :] if node.end_mark.line < len(self._rows) else ""
        if re.match(r"\s#[{\d]|\s+#.*\{\{", rest):
            self._note(node.end_mark.line, f"YAML reads everything from `#` on as a comment. {_QUOTE_IT}")
        return None if node.value in ("", "~", "null") else self._unquoted(node.value)

    def _mapping(self, node: yaml.MappingNode, location: tuple[str | int, ...]) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                self._note(key.start_mark.line, f"YAML reads a leading `{{{{` as a map. {_QUOTE_IT}")
            elif key.value in mapping:
                self._note(key.start_mark.line, f"`{key.value}` is given twice. Remove or rename one of them.")
            elif key.value == "<<" and not key.style and isinstance(value, yaml.MappingNode):
                merged |= self._mapping(value, location)
            else:
                self._lines[*location, key.value] = key.start_mark.line + 1
                mapping[key.value] = self._plain(value, (*location, key.value))
        return merged | mapping

    def _note(self, row: int, message: str) -> None:
        self._problems.append(Problem(self.file, row + 1, message))

    def _syntax_problem(self, error: yaml.YAMLError) -> Problem:
        mark, opened = getattr(error, "problem_mark", None), getattr(error, "context_mark", None)
        context = getattr(error, "context", None) or ""
        if opened and ("quoted" in context or "flow" in context or "simple key" in context):
            mark = opened
        index = min(mark.line, len(self._rows) - 1) if mark else 0
        row = self._rows[index]
        if "\t" in row:
            advice = "Indent with spaces, not tabs."
        elif "single document" in context:
            advice = "Keep one graph, or one list of tests, in each file."
        elif row.startswith("```"):
            advice = "Remove the ``` lines that came with the copied text."
        elif re.search(":\xa0|^ *\xa0", "\n".join(self._rows[: index + 1]), re.MULTILINE):
            advice = "This line or one above has a no-break space, as copied from a web page. Retype its spaces."
        elif "quoted" in context or ("flow" in context and "{{" not in row):
            advice = "Close the quote or bracket that opens here, and quote any text inside brackets."
        elif row.count(": ") > 1 or "{{" in row or re.search(r":\s+[\"'*&!%@`].", row):
            advice = f"A text that holds `: `, or begins with a quote or a symbol, confuses YAML. {_QUOTE_IT}"
        else:
            advice = "Check the indentation, and that each key is followed by a colon and a space."
        cause = getattr(error, "problem", None) or getattr(error, "reason", "unreadable")
        return Problem(self.file, index + 1, f"This is not valid YAML ({cause}). {advice}")


def _join_surrogates(escape: re.Match[str]) -> str:
    # JSON is YAML, but libyaml refuses the way in which JSON escapes an emoji.
    return bytes.fromhex(escape[1] + escape[2]).decode("utf-16-be")
