"""Whole numbers and decimals. A number is this field's if what it counts is what the label names."""

import math
import re
from collections.abc import Iterator
from datetime import date
from typing import Any

from babel import Locale
from babel.numbers import NumberFormatError, format_decimal, parse_decimal

from handrail.fields.base import Clarity, Context, FieldSpec, FieldType, Mention
from handrail.fields.head_counts import GROUPS, PEOPLE, SOME_PEOPLE, head_count
from handrail.fields.phrases import PhraseBook, english, word_set
from handrail.fields.spelling import respelled
from handrail.fields.utterance import Utterance
from handrail.fields.words import content_stems, is_content, stem

_WORDS = english("numbers")
_COUNTS_PEOPLE, _COUNTS_MONEY = content_stems(_WORDS["counts_people"]), content_stems(_WORDS["counts_money"])
_CURRENCIES = word_set(" ".join(_WORDS["currency_words"].values()))
_SIGNS = frozenset(word for word in _CURRENCIES if not word.isalpha())
_SCALES = {"k": 1000, "grand": 1000, "1000": 1000, "1000000": 10**6}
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
        utterance = respelled(utterance, ("people", "persons", "adults", "guests", "dollars"), context.senses)
        numbers = (each for each in _numbers(utterance, context.locale) if _stands_alone(utterance, each, context))
        mentions = [
            self._fitted(money or _count(utterance, number, context, counts_people))
            for number in numbers
            if not ((money := _money(utterance, number, described)) and counts_people)
        ]
        yield from head_count(utterance, mentions, context) if counts_people else mentions

    def _fitted(self, mention: Mention) -> Mention:
        mention.value = NumberType.check(self, mention.value, None, None)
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
        is_whole = isinstance(super()._fitted(mention).value, int)
        return mention if is_whole else Mention(mention.start, mention.end, None, Clarity.BARE, "impossible")

    def check(self, value: Any, field: FieldSpec | None, locale: Locale | None) -> int:
        if not isinstance(number := super().check(value, field, locale), int):
            raise ValueError("expected a whole number")
        return number


def _numbers(utterance: Utterance, locale: Locale) -> Iterator[Mention]:
    for index, word in enumerate(utterance.words):
        if not _DIGITS.fullmatch(word.normal):
            continue
        try:
            number = float(
                word.normal if word.is_spelled_number else parse_decimal(word.normal, locale, strict="," in word.normal)
            )
        except (NumberFormatError, ValueError):
            continue
        before, scale = utterance.at(index - 1), _SCALES.get(utterance.at(index + 1), 1)
        mention = Mention(index, index + 1 + (scale > 1), number * scale, Clarity.BARE)
        if utterance.normals[index + 1 : index + 4] == ["and", "a", "half"]:
            mention.end, mention.value = index + 4, number + 0.5
        if before in ("minus", "negative") or (before == "-" and utterance.touches(index)):
            mention.start, mention.value = index - 1, -mention.value
        yield mention
    for found in _IN_WORDS.find(utterance):
        yield Mention(found.start, found.end, float(found.meaning), Clarity.BARE)


def _stands_alone(utterance: Utterance, number: Mention, context: Context) -> bool:
    """Not part of a date, a time or a code, and not the "one" of "that one"."""
    before = utterance.at(number.start - 1)
    is_pronoun = utterance.words[number.start].text.lower() == "one" and before in _POINTS_AT_A_THING
    # "2217 Market Street", "7 Seas".
    is_in_a_name = number.end < len(utterance) and utterance.stands_out(number.end) and context.free[number.end]
    is_in_a_name = (
        is_in_a_name
        and is_content(after := utterance.at(number.end))
        and after not in PEOPLE | _CURRENCIES
        and stem(after) not in context.cues
    )
    return (
        context.free[number.start]
        and not is_pronoun
        and not is_in_a_name
        and not (before.isalpha() and utterance.touches(number.start))
    )


def _money(utterance: Utterance, number: Mention, described: frozenset[str]) -> Mention | None:
    has_sign, has_name = utterance.at(number.start - 1) in _SIGNS, utterance.at(number.end) in _CURRENCIES
    clarity = Clarity.BARE if described.isdisjoint(_COUNTS_MONEY) else Clarity.CLEAR
    return (
        Mention(number.start - has_sign, number.end + has_name, number.value, clarity) if has_sign or has_name else None
    )


def _count(utterance: Utterance, number: Mention, context: Context, counts_people: bool) -> Mention:
    before, after, end = utterance.at(number.start - 1), utterance.at(number.end), number.end

    def is_unit(word: str) -> bool:
        return (counts_people and word in PEOPLE) or (is_content(word) and stem(word) in context.cues)

    if is_unit(after) or (
        is_content(after) and after.isalpha() and not after.endswith("s") and is_unit(utterance.at(end + 1))
    ):
        end += 1 + (not is_unit(after))
        # "My 2 kids" and "2 others" are only some of the people.
        words = utterance.normals[number.end : end]
        is_some = counts_people and any(word in SOME_PEOPLE and stem(word) not in context.cues for word in words)
        return Mention(number.start, end, number.value, Clarity.BARE if is_some else Clarity.CLEAR, guessed=is_some)
    if counts_people and after == "of" and utterance.at(end + 1) == "us" and number.value > 1:
        return Mention(number.start, end + 2, number.value)
    counts_something_else = is_content(after) and context.free[end] and (after.endswith("s") != (number.value == 1))
    if counts_people and not counts_something_else and (after != "of" or not is_content(utterance.at(end + 2))):
        is_group = before in ("of", "is") and utterance.at(number.start - 2) in GROUPS
        if is_group or not {"total", "altogether"}.isdisjoint(utterance.normals[end : end + 2]):
            return Mention(number.start - 2 * is_group, end, number.value)
        if (
            before in ("for", "us", "of")
            or utterance.normals[: number.start][-2:] == ["make", "it"]
            or (before in ("are", "be", "were") and utterance.at(number.start - 2) != "it")
            or not GROUPS.isdisjoint(utterance.normals[end : end + 3])
        ):
            number.clarity = Clarity.LIKELY
    number.guessed = counts_something_else
    return number
