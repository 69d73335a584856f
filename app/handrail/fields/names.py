"""The names of people and of cities."""

import re
from collections.abc import Iterator
from typing import Any, ClassVar

from babel import Locale

from handrail.fields.base import Clarity, Context, FieldSpec, FieldType, Mention, ProperName
from handrail.fields.utterance import Utterance
from handrail.fields.words import FUNCTION, NAME_JOINERS, PLAIN, WRONG, is_content, stem

_SURE = 0.6
_IN_TWO_PARTS = re.compile(
    r"(?:first|given) name(?: is|:)? ([^\W\d][\w'-]+)[\s,]+(?:and )?(?:my )?(?:last |family |sur)name(?: is|:)? "
    r"([^\W\d][\w'-]+)",
    re.IGNORECASE,
)
_INTRODUCTION = re.compile(r"\bmy (?:name is|names) ((?:[a-z]+ ){1,2})(?:[,.] |and |$)")
_KEYBOARD_NOISE = re.compile(r"([a-z])\1\1|\b[b-df-hj-np-tv-xz]{4,}\b|asdf|qwer|zxcv")


class NameType(FieldType):
    open_ended = True
    words = "name"
    kind: ClassVar[str] = "person"
    prefixes: ClassVar[tuple[str, ...]] = ()

    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        if self.kind == "person" and (parts := _IN_TWO_PARTS.search(utterance.text)):
            value = self.check(f"{parts[1]} {parts[2]}", context.field, context.locale)
            yield Mention(*utterance.covering(*parts.span()), value, Clarity.CLEAR)
            return
        names = context.senses.proper_names()
        for name in names or self._introduced(utterance):
            clarity = Clarity.LIKELY if name.kind == self.kind and name.confidence >= _SURE else Clarity.BARE
            own = [at for at in range(name.start, name.end) if context.free[at]]
            own = [at for at in own if utterance.at(at) not in PLAIN or utterance.is_capitalised(at)]
            if not own:
                continue
            start, end = own[0], own[-1] + 1
            # The tagger may stop at a surname that is also a word: "Ada Flash".
            while (
                end < len(utterance)
                and context.free[end]
                and utterance.stands_out(end)
                and is_content(utterance.at(end))
                and not any(other.start == end for other in names)
            ):
                end += 1
            start -= utterance.at(start - 1) in self.prefixes and context.free[start - 1]
            value = self.check(utterance.quote(start, end), context.field, context.locale)
            is_ordinary = all(
                word.text.islower() and context.senses.is_word(word.text) for word in utterance.words[start:end]
            )
            is_own = context.asked and name.kind == "city" and utterance.at(start - 1) in ("am", "im", "is")
            if is_ordinary and name.kind != self.kind and end - start < len(utterance) and not is_own:
                continue
            is_its_label = all(stem(word) in context.cues or word in FUNCTION for word in utterance.normals[start:end])
            if not is_its_label and not any(character.isdigit() for character in value):
                yield Mention(
                    start,
                    end,
                    value,
                    clarity,
                    "unsure" if _KEYBOARD_NOISE.search(utterance.quote(start, end)) else None,
                    [value],
                )

    def _introduced(self, utterance: Utterance) -> Iterator[ProperName]:
        """The tagger may miss a name that is also a word: "my name is bill"."""
        if self.kind == "person" and (found := _INTRODUCTION.search(utterance.line)):
            start = found.string.count(" ", 0, found.start(1))
            if all(
                is_content(word) and word not in WRONG | {"private", "secret", "confidential"}
                for word in found[1].split()
            ):
                yield ProperName(start, start + len(found[1].split()), "person", _SURE)

    def guess(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        """A short answer that is nothing else: names such as "April May" are made of ordinary words."""
        left = [index for index, word in enumerate(utterance.words) if context.free[index] and not word.is_mark]
        words = [utterance.words[index] for index in left]
        is_whole = (
            0 < len(left) <= 3 and left[-1] - left[0] < len(left) and all(word.normal.isalpha() for word in words)
        )
        if is_whole and any(word.normal not in FUNCTION and stem(word.normal) not in context.cues for word in words):
            is_written_as_name = all(word.text[0].isupper() for word in words)
            if is_written_as_name or all(is_content(word.normal) for word in words):
                value = self.check(utterance.quote(left[0], left[-1] + 1), context.field, context.locale)
                yield Mention(
                    left[0], left[-1] + 1, value, Clarity.BARE, None if is_written_as_name else "unsure", [value]
                )

    def check(self, value: Any, field: FieldSpec, locale: Locale) -> str:
        name: str = " ".join(super().check(value, field, locale).split())
        if not name.islower():
            return name
        words = name.split()
        return " ".join(
            word if 0 < index < len(words) - 1 and word in NAME_JOINERS else _capitalised(word)
            for index, word in enumerate(words)
        )


def _capitalised(word: str) -> str:
    titled = word.title()
    return titled[:-1] + "s" if titled[-2:] in ("'S", "’S") else titled


class CityType(NameType):
    words = "city town"
    kind = "city"
    prefixes = ("north", "south", "east", "west", "new")
