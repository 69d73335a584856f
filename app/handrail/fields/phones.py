"""Phone numbers, typed or dictated."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import Any

import phonenumbers
from babel import Locale

from handrail.fields.base import Clarity, Context, FieldSpec, FieldType, Mention
from handrail.fields.utterance import Utterance

_GROUP = re.compile(r"\d+(?:[.-]\d+)*|\d{3,}(?:/\d{3,})+(?:-\d+)?")
_BETWEEN = frozenset([*"().,-/", "then", "dash", "um", "uh"])
_REPEATS = {"double": 2, "triple": 3}
_ZEROS = frozenset(["oh", "o"])
_FEWEST_DIGITS, _MOST_DIGITS = 5, 17


class PhoneType(FieldType):
    words = "phone number cell mobile telephone"

    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        if not utterance.has_digits:
            return
        index = 0
        while index < len(utterance):
            groups = _dialled(utterance, index)
            if mention := _best(groups, index, utterance, context.locale):
                yield mention
            index = mention.end if mention and mention.value else groups[-1][0] if groups else index + 1

    def check(self, value: Any, field: FieldSpec, locale: Locale) -> str:
        if not (number := _e164(str(value), locale)):
            raise ValueError("expected a phone number")
        return number[0]

    def show(self, value: Any, locale: Locale, today: date) -> str:
        return _written(value, locale.territory)


@lru_cache(maxsize=1024)
def _written(value: str, territory: str | None) -> str:
    try:
        number = phonenumbers.parse(value)
    except phonenumbers.NumberParseException:
        return value
    is_local = number.country_code == phonenumbers.country_code_for_region(territory or "ZZ")
    style = phonenumbers.PhoneNumberFormat.NATIONAL if is_local else phonenumbers.PhoneNumberFormat.INTERNATIONAL
    return phonenumbers.format_number(number, style)


def _dialled(utterance: Utterance, start: int) -> list[tuple[int, str]]:
    """The digits so far, at the end of each group of a run."""
    groups: list[tuple[int, str]] = []
    digits, repeat = "", 1
    for index in range(start, len(utterance)):
        word = utterance.at(index)
        if _GROUP.fullmatch(word) or (word in _ZEROS and (digits or utterance.at(index + 1)[:1].isdigit())):
            group = "0" if word in _ZEROS else re.sub(r"\D", "", word)
            digits, repeat = digits + group[0] * repeat + group[1:], 1
            groups.append((index + 1, digits))
        elif word in ("+", "plus") and index == start:
            digits = "+"
        elif word in _REPEATS:
            repeat = _REPEATS[word]
        elif word not in _BETWEEN or (index == start and word != "("):
            break
        if len(digits) > _MOST_DIGITS:
            break
    return groups


def _best(groups: list[tuple[int, str]], start: int, utterance: Utterance, locale: Locale) -> Mention | None:
    for end, digits in reversed(groups):
        # A number may stop short of the run only at a comma or a full stop, as in "416 555 1234, 12 Main St".
        may_stop = end == groups[-1][0] or utterance.at(end) in ",." or utterance.at(groups[-1][0])[:1].isalpha()
        if may_stop and len(digits) > 6 and (number := _e164(digits, locale)):
            return Mention(start, end, number[0], Clarity.CLEAR if number[1] else Clarity.LIKELY)
    if groups and len(groups[-1][1]) >= _FEWEST_DIGITS:
        return Mention(start, groups[-1][0], None, Clarity.BARE, "impossible")
    return None


def _e164(digits: str, locale: Locale) -> tuple[str, bool] | None:
    """Also whether the number is known to be in use: the library's tables lag behind new area codes."""
    try:
        number = phonenumbers.parse(digits, locale.territory)
    except phonenumbers.NumberParseException:
        return None
    if phonenumbers.is_possible_number_with_reason(number) != phonenumbers.ValidationResult.IS_POSSIBLE:
        return None
    is_valid = phonenumbers.is_valid_number(number)
    if not is_valid and len(str(number.national_number)) < 9:
        return None
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164), is_valid
