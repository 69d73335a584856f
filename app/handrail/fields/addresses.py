"""Street addresses: a number, a street and perhaps a unit. The city is a field of its own."""

import re
from collections.abc import Iterator

from handrail.fields.base import Clarity, Context, FieldType, Mention
from handrail.fields.phrases import english, word_set
from handrail.fields.utterance import Utterance
from handrail.fields.words import NAME_JOINERS, is_content

_STREETS, _DIRECTIONS, _UNITS = (word_set(english("addresses")[kind]) for kind in ("streets", "directions", "units"))
_HOUSE_NUMBER = re.compile(r"\d{1,6}(?:[-/]\d{1,5})?")
_LONGEST_STREET = 6


class AddressType(FieldType):
    words = "address street"

    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        return find_addresses(utterance)

    def guess(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        for name in context.senses.proper_names():
            if name.kind == "thing" or utterance.at(name.end - 1) in _STREETS:
                yield Mention(name.start, name.end, utterance.quote(name.start, name.end), Clarity.BARE, "unsure")


def find_addresses(utterance: Utterance) -> Iterator[Mention]:
    index = 0
    while utterance.has_digits and index < len(utterance):
        mention = _from(utterance, index) if _HOUSE_NUMBER.fullmatch(utterance.at(index)) else None
        if mention:
            yield mention
        index = mention.end if mention else index + 1


def _from(utterance: Utterance, number: int) -> Mention | None:
    first = number + 1
    # Dictated as "one two three Main Street", or written as "221B" or "12, Main Street".
    while utterance.words[first - 1].is_spelled_number and utterance.at(first).isdecimal() and first - number < 5:
        first += 1
    digits = "".join(utterance.normals[number:first])
    is_spelled = utterance.words[number].is_spelled_number
    rest = first
    first += utterance.touches(first) and (len(utterance.at(first)) == 1 and utterance.at(first) not in ".?")
    end = first
    while end - first < _LONGEST_STREET and _may_name_a_street(utterance, end, end == first):
        end += 1
    kinds = [
        at
        for at in range(first, end)
        if utterance.at(at) in _STREETS and (at > first or utterance.at(at) == "broadway")
    ]
    if kinds:
        end = next(at for at in kinds if at + 1 not in kinds or utterance.at(at + 1) == "st") + 1
        has_dot = utterance.at(end) == "." and utterance.at(end + 1) in _DIRECTIONS
        end += has_dot + (utterance.at(end + has_dot) in _DIRECTIONS and not _begins_a_name(utterance, end + has_dot))
    while end > first and utterance.at(end - 1) in NAME_JOINERS:
        end -= 1
    if end == first or utterance.at(first) in ("am", "pm"):
        return None
    start, end = _unit_before(utterance, number), _unit_after(utterance, end)
    text = f"{digits} {utterance.quote(rest, end)}" if is_spelled and start == number else utterance.quote(start, end)
    return Mention(start, end, text, Clarity.CLEAR if kinds else Clarity.BARE)


def _may_name_a_street(utterance: Utterance, index: int, is_first: bool) -> bool:
    word = utterance.at(index)
    if (
        not word[:1].isalnum()
        or word in _UNITS
        or (word.isdecimal() and utterance.at(index - 1) not in ("highway", "route"))
    ):
        return False
    is_capitalised = (
        utterance.words[index].text[0].isupper() and not word.startswith("i") and not utterance.text.isupper()
    )
    return is_content(word) or is_capitalised or word in _DIRECTIONS or (word in ("the", "de", "la") and is_first)


def _begins_a_name(utterance: Utterance, index: int) -> bool:
    """As in "12 Main St North York"."""
    return len(utterance.at(index)) > 2 and utterance.at(index + 1) in ("york", "vancouver", "bay")


def _unit_before(utterance: Utterance, number: int) -> int:
    unit = number - 2 - (utterance.at(number - 1) in (",", "-"))
    return unit if utterance.at(unit) in _UNITS else number


def _unit_after(utterance: Utterance, end: int) -> int:
    unit = end + (utterance.at(end) in (",", "."))
    if utterance.at(unit) not in _UNITS:
        return end
    unit += 1 + (utterance.at(unit + 1) == "#")
    if not (utterance.at(unit)[:1].isdigit() or len(utterance.at(unit)) == 1):
        return end
    return unit + 1 + (utterance.touches(unit + 1) and utterance.at(unit + 1).isalnum())
