"""Street addresses: a number, a street and perhaps a unit. The city is a field of its own."""

import re
from collections.abc import Iterator

from handrail.fields.base import Clarity, Context, FieldType, Mention
from handrail.fields.phrases import english, word_set
from handrail.fields.utterance import Utterance
from handrail.fields.words import NAME_JOINERS, is_content

_STREETS, _DIRECTIONS, _UNITS = (word_set(english("addresses")[kind]) for kind in ("streets", "directions", "units"))
_HOUSE_NUMBER = re.compile(r"\d{1,6}(?:[-/]\d{1,5})?")
_AFTER_A_DIRECTION = word_set(english("addresses")["after_a_direction"])
_LONGEST_STREET = 6


class AddressType(FieldType):
    words = "address street"

    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        found = list(find_addresses(utterance))
        if context.asked and not found:
            yield from _places(utterance, context)
        for mention in found:
            end = mention.end
            # With no field for it, the town is part of the address.
            while "city" not in context.kinds and (further := _town_part(utterance, end, context)):
                end = further
            rest = utterance.text[utterance.words[mention.end - 1].end : utterance.words[end - 1].end]
            rest += _late_unit(utterance, end) if len(found) == 1 else ""
            yield Mention(mention.start, end, mention.value + rest, mention.clarity)

    def guess(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        """A place may have a name and no number, so any words are taken once the user stands by them."""
        content = [at for at, word in enumerate(utterance.normals) if context.free[at] and is_content(word)]
        if content and content[-1] - content[0] < _LONGEST_STREET:
            text = utterance.quote(content[0], content[-1] + 1)
            yield Mention(content[0], content[-1] + 1, text, Clarity.BARE, "unsure", [text])


def _places(utterance: Utterance, context: Context) -> Iterator[Mention]:
    """A place that is known by its name, such as "Union Station"."""
    for name in context.senses.proper_names():
        if (name.kind == "thing" and "city" not in context.kinds) or utterance.at(name.end - 1) in _STREETS:
            end = name.end + (is_content(utterance.at(name.end)) and context.free[name.end])
            yield Mention(name.start, end, utterance.quote(name.start, end), Clarity.BARE, guessed=True)


def _late_unit(utterance: Utterance, end: int) -> str:
    """As in "9 Elm Ave, Toronto, unit 3"."""
    for at in range(end, min(end + _LONGEST_STREET, len(utterance))):
        if utterance.at(at) in _UNITS and utterance.at(at - 1) == "," and (last := _unit_after(utterance, at)) > at:
            return f", {utterance.quote(at, last)}"
    return ""


def _town_part(utterance: Utterance, end: int, context: Context) -> int | None:
    index = end + (utterance.at(end) == ",")
    if index >= len(utterance) or not context.free[index] or not is_content(utterance.at(index)):
        return None
    is_postcode = utterance.at(index)[0].isdigit() and (
        len(utterance.at(index)) > 4 or utterance.touches(index) or utterance.touches(index + 1)
    )
    return index + 1 if utterance.is_capitalised(index) or is_postcode else None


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
    is_a_pronoun = is_spelled and digits == "1" and utterance.at(number - 1) in ("the", "that", "this")
    if end == first or utterance.at(first) in ("am", "pm") or is_a_pronoun:
        return None
    start, end = _unit_before(utterance, number), _unit_after(utterance, end)
    text = f"{digits} {utterance.quote(rest, end)}" if is_spelled and start == number else utterance.quote(start, end)
    is_placed = utterance.at(start - 1) in ("at", "to") and len(digits) > 2 and utterance.is_capitalised(first)
    return Mention(start, end, text, Clarity.CLEAR if kinds else Clarity.LIKELY if is_placed else Clarity.BARE)


def _may_name_a_street(utterance: Utterance, index: int, is_first: bool) -> bool:
    word = utterance.at(index)
    if (
        not word[:1].isalnum()
        or word in _UNITS
        or (word.isdecimal() and utterance.at(index - 1) not in _DIRECTIONS | {"highway", "route"})
    ):
        return False
    return (
        is_content(word)
        or utterance.is_capitalised(index)
        or word in _DIRECTIONS
        or (word in ("the", "de", "la") and is_first)
    )


def _begins_a_name(utterance: Utterance, index: int) -> bool:
    """As in "12 Main St North York"."""
    return len(utterance.at(index)) > 2 and utterance.at(index + 1) in _AFTER_A_DIRECTION


def _unit_before(utterance: Utterance, number: int) -> int:
    unit = number - 2 - (utterance.at(number - 1) in (",", "-"))
    if utterance.at(unit) in _UNITS:
        return unit
    is_bare_unit = (
        utterance.at(number - 1) == ","
        and utterance.at(number - 2).isdecimal()
        and not utterance.at(number - 3)[:1].isdigit()
    )
    return number - 2 if is_bare_unit and utterance.at(number - 3) in ("", "is", "to", "at") else number


def _unit_after(utterance: Utterance, end: int) -> int:
    unit = end + (utterance.at(end) in (",", "."))
    if utterance.at(unit) not in _UNITS:
        return end
    unit += 1 + (utterance.at(unit + 1) == "#")
    if not (utterance.at(unit)[:1].isdigit() or len(utterance.at(unit)) == 1):
        return end
    return unit + 1 + (utterance.touches(unit + 1) and utterance.at(unit + 1).isalnum())
