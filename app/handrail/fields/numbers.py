"""Whole numbers and decimals. A number is this field's if what it counts is what the label names."""

import math
import re
from collections.abc import Iterator
from datetime import date
from typing import Any

from babel import Locale
from babel.numbers import NumberFormatError, format_decimal, parse_decimal

from handrail.fields.base import Clarity, Context, FieldSpec, FieldType, Mention
from handrail.fields.phrases import PhraseBook, english, word_set
from handrail.fields.utterance import Utterance
from handrail.fields.words import content_stems, is_content, stem

_WORDS = english("numbers")
_COUNTS_PEOPLE, _COUNTS_MONEY = content_stems(_WORDS["counts_people"]), content_stems(_WORDS["counts_money"])
_PEOPLE, _SPEAKER, _COMPANIONS, _GROUPS, _SIGNS, _CURRENCIES = (
    word_set(_WORDS[kind]) for kind in ("people", "speaker", "companions", "groups", "currency_signs", "currencies")
)
_HEAD_COUNTS = PhraseBook({"1": _WORDS["alone"], "2": _WORDS["pair"]})
_IN_WORDS = PhraseBook(
    {
        count: [phrase for phrase in _WORDS["words"] if _WORDS["words"][phrase] == count]
        for count in _WORDS["words"].values()
    }
)
_DIGITS = re.compile(r"\d[\d.,]{0,17}")
_POINTS_AT_A_THING = frozenset(["the", "this", "that", "which", "a", "no", "any", "another", "some", "every"])


class NumberType(FieldType):
    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        described = content_stems(context.field.label) | content_stems(context.field.question)
        counts_people = not described.isdisjoint(_COUNTS_PEOPLE)
        mentions = [
            mention
            for start, end, number in _numbers(utterance, context.locale)
            if (mention := self._mention(utterance, start, end, number, context, described))
        ]
        yield from _head_count(utterance, mentions) if counts_people else mentions

    def _mention(
        self, utterance: Utterance, start: int, end: int, number: float, context: Context, described: frozenset[str]
    ) -> Mention | None:
        before, after = utterance.at(start - 1), utterance.at(end)
        counts_people = not described.isdisjoint(_COUNTS_PEOPLE)
        mention = Mention(start, end, number, Clarity.BARE)
        unit = next((at for at in (end, end + 1) if _is_unit(utterance.at(at), context, counts_people)), None)
        if before in _SIGNS or after in _CURRENCIES or after in _SIGNS:
            if counts_people:
                return None
            mention.start, mention.end = start - (before in _SIGNS), end + (after in _CURRENCIES or after in _SIGNS)
            mention.clarity = Clarity.BARE if described.isdisjoint(_COUNTS_MONEY) else Clarity.CLEAR
        elif unit is not None and (unit == end or (is_content(after) and after.isalpha())):
            mention.end, mention.clarity = unit + 1, Clarity.CLEAR
        elif counts_people and after == "of" and utterance.at(end + 1) in ("us", "them", "my", "our"):
            mention.end, mention.clarity = end + 2, Clarity.CLEAR
        elif counts_people and before in ("of", "for") and utterance.at(start - 2) in _GROUPS and not is_content(after):
            mention.start, mention.clarity = start - 2, Clarity.CLEAR
        elif utterance.words[start].text.lower() == "one" and (
            before in _POINTS_AT_A_THING or utterance.at(start - 2) == "the"
        ):
            return None
        elif is_content(after) and after.isalpha():
            # It may count something else.
            mention.guessed = True
            mention.clarity = (
                Clarity.LIKELY if counts_people and before == "for" and not context.free[end] else Clarity.BARE
            )
        elif counts_people and (
            before == "for" or (before in ("are", "be", "were") and utterance.at(start - 2) != "it")
        ):
            mention.clarity = Clarity.LIKELY
        if before in ("minus", "negative") or (before == "-" and utterance.touches(start)):
            mention.start, mention.value = start - 1, -number
        return self._fitted(mention)

    def _fitted(self, mention: Mention) -> Mention:
        mention.value = self.check(mention.value, None, None)
        return mention

    def check(self, value: Any, field: FieldSpec | None, locale: Locale | None) -> Any:
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float | str)
            or not math.isfinite(number := float(value))
        ):
            raise ValueError("expected a number")
        return int(number) if number.is_integer() and abs(number) < 2**53 else number

    def show(self, value: Any, locale: Locale, today: date) -> str:
        return str(value) if isinstance(value, int) else format_decimal(value, "0.###############", locale)


class IntegerType(NumberType):
    def _fitted(self, mention: Mention) -> Mention:
        try:
            return super()._fitted(mention)
        except ValueError:
            return Mention(mention.start, mention.end, None, Clarity.BARE, "impossible")

    def check(self, value: Any, field: FieldSpec | None, locale: Locale | None) -> int:
        if not isinstance(number := super().check(value, field, locale), int):
            raise ValueError("expected a whole number")
        return number


def _numbers(utterance: Utterance, locale: Locale) -> Iterator[tuple[int, int, float]]:
    for index, word in enumerate(utterance.words):
        if _DIGITS.fullmatch(word.normal):
            try:
                number = float(
                    word.normal
                    if word.is_spelled_number
                    else parse_decimal(word.normal, locale, strict="," in word.normal)
                )
            except (NumberFormatError, ValueError):
                continue
            scale = {"k": 1000, "grand": 1000, "1000": 1000, "1000000": 10**6}.get(utterance.at(index + 1), 1)
            if utterance.normals[index + 1 : index + 4] == ["and", "a", "half"]:
                yield index, index + 4, number + 0.5
            else:
                yield index, index + 1 + (scale > 1), number * scale
    for found in _IN_WORDS.find(utterance):
        yield found.start, found.end, float(found.meaning)


def _is_unit(word: str, context: Context, counts_people: bool) -> bool:
    return (counts_people and word in _PEOPLE) or (is_content(word) and stem(word) in context.cues)


def _head_count(utterance: Utterance, mentions: list[Mention]) -> list[Mention]:
    """People are often listed rather than counted: "2 adults and a child", "my wife and I", "just me"."""
    counted = {
        mention.start: mention for mention in mentions if mention.value and not mention.doubt and not mention.guessed
    }
    index, totals = 0, []
    while index < len(utterance):
        parts, end = list[tuple[int, int, bool]](), index
        while part := _party(utterance, end + bool(parts), counted):
            parts.append(part)
            end = part[0]
            if utterance.at(end) == "," and utterance.at(end + 1) == "and":
                end += 1
            if utterance.at(end) not in ("and", "plus", "&", "+", "with", ","):
                break
        if (
            len(parts) > 1
            and utterance.at(parts[-2][0]) != ","
            and (any(is_named for *_, is_named in parts) or len(parts) > 2)
        ):
            totals.append(Mention(index, parts[-1][0], sum(count for _, count, _ in parts)))
        index = max(end, index + 1)
    single = [mention for mention in mentions if not any(total.start <= mention.start < total.end for total in totals)]
    if any(mention.clarity for mention in single):
        return [*(total for total in totals if any(total.start <= start < total.end for start in counted)), *single]
    phrases = [
        Mention(found.start, found.end, int(found.meaning), Clarity.LIKELY) for found in _HEAD_COUNTS.find(utterance)
    ]
    return [*totals, *single, *(() if totals else phrases)]


def _party(utterance: Utterance, index: int, counted: dict[int, Mention]) -> tuple[int, int, bool] | None:
    """Where some people end, how many they are, and whether words say that they are people."""
    word, after = utterance.at(index), utterance.at(index + 1)
    if word in _SPEAKER and (
        word != "i" or (utterance.at(index - 1) == "and" and utterance.at(index - 2) in _COMPANIONS)
    ):
        return index + 1, 1, True
    if word in ("my", "a", "an", "our") and (after in _COMPANIONS or after in ("adult", "baby")):
        return index + 2, 1, True
    start = index + (word in ("my", "our"))
    if (mention := counted.get(start)) and (mention.clarity == Clarity.CLEAR or utterance.at(start - 2) in _SPEAKER):
        return mention.end + (utterance.at(mention.end) in _PEOPLE), mention.value, True
    return None
