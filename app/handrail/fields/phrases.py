"""Matching the phrases of the language files, in which `(a|b)` is a choice, `[a]` is optional and `{a}` is a slot."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import yaml

from handrail.fields.utterance import Utterance

_INNERMOST = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


@cache
def language_file(package: str, name: str) -> Any:
    # The base loader keeps `no` and `on` as words.
    return yaml.load(files(package).joinpath(name).read_bytes(), yaml.CBaseLoader)


def english(name: str) -> Any:
    return language_file("handrail.fields", f"english/{name}.yaml")


def word_set(words: str) -> frozenset[str]:
    return frozenset(normal for word in words.split() for normal in Utterance(word).normals)


def spell_out(phrase: str) -> set[str]:
    """Every wording that a phrase stands for."""
    if not (group := _INNERMOST.search(phrase)):
        return {" ".join(phrase.split())}
    choices = group[1].split("|") if group[1] is not None else [*group[2].split("|"), ""]
    return {each for choice in choices for each in spell_out(phrase[: group.start()] + choice + phrase[group.end() :])}


class Found(NamedTuple):
    start: int
    end: int
    meaning: str


class PhraseBook:
    """Finds the longest known phrase at each place."""

    def __init__(self, phrases: Mapping[str, Iterable[str]], *, literal: bool = False) -> None:
        self._meanings = {
            tuple(Utterance(wording).normals): meaning
            for meaning, listed in phrases.items()
            for phrase in listed
            for wording in ([phrase] if literal else spell_out(phrase))
        }
        self._beginnings = {words[:length] for words in self._meanings for length in range(1, len(words) + 1)}

    def starting_at(self, utterance: Utterance, start: int) -> Found | None:
        found = None
        for end in range(start + 1, len(utterance) + 1):
            words = tuple(utterance.normals[start:end])
            if words not in self._beginnings:
                break
            if words in self._meanings:
                found = Found(start, end, self._meanings[words])
        return found

    def find(self, utterance: Utterance) -> Iterator[Found]:
        index = 0
        while index < len(utterance):
            found = self.starting_at(utterance, index)
            index = found.end if found else index + 1
            if found:
                yield found


class Filled(NamedTuple):
    start: int
    end: int
    form: str
    slots: dict[str, str]


class Forms:
    """Finds phrases with slots. Where several overlap, the longest stands."""

    def __init__(self, forms: Mapping[str, Iterable[str]], slots: Mapping[str, str | Iterable[str]]) -> None:
        self._slots = {
            name: fill if isinstance(fill, str) else "|".join(map(re.escape, sorted(fill, key=len, reverse=True)))
            for name, fill in slots.items()
        }
        self._patterns = [(name, self._compile(form)) for name, listed in forms.items() for form in listed]

    def _compile(self, form: str) -> re.Pattern[str]:
        def translate(piece: str) -> str:
            if piece[0] == "{":
                return f"(?P<{piece[1:-1]}>{self._slots[piece[1:-1]]}) "
            return {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|"}.get(piece) or f"{re.escape(piece)} "

        return re.compile("(?<![^ ])" + "".join(map(translate, re.findall(r"[()\[\]|]|[^()\[\]|\s]+", form))))

    def find(self, utterance: Utterance) -> list[Filled]:
        line = utterance.line
        matches = [(form, match) for form, pattern in self._patterns for match in pattern.finditer(line)]
        kept: list[Filled] = []
        taken: set[int] = set()
        for form, match in sorted(matches, key=lambda found: -found[1][0].count(" ")):
            start = line.count(" ", 0, match.start())
            span = range(start, start + match[0].count(" "))
            if taken.isdisjoint(span):
                taken.update(span)
                slots = {name: text for name, text in match.groupdict().items() if text}
                kept.append(Filled(span.start, span.stop, form, slots))
        return sorted(kept)
