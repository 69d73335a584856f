"""Text of a fixed form, such as an order number or a postcode, typed or read out."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from babel import Locale

from handrail.fields.base import Clarity, Context, FieldSpec, FieldType, Mention
from handrail.fields.utterance import Utterance

_MOST_WORDS, _LONGEST_MESSAGE = 16, 200
_SPOKEN = {"dash": "-", "hyphen": "-", "slash": "/", "oh": "0"}
_SEPARATORS = re.compile(r"[\s,.-]+")


class PatternType(FieldType):
    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        start, count, is_found = (
            0,
            len(utterance) if context.field.secret else min(len(utterance), _LONGEST_MESSAGE),
            False,
        )
        # A value neither begins nor ends in the middle of something that was typed as one.
        edges = [at for at in range(count + 1) if not _is_inside_a_word(utterance, at)]
        for first in edges:
            ends = edges[bisect_right(edges, first) : bisect_right(edges, first + _MOST_WORDS)][::-1]
            readings = ((end, _reading(utterance, first, end, context.field)) for end in ends if first >= start)
            if found := next(((end, value) for end, value in readings if value), None):
                start, value = found
                is_telling = len(value) > 4 and any(each.isdigit() for each in value) and not value.isdecimal()
                is_found = True
                yield Mention(
                    first,
                    start,
                    value,
                    Clarity.CLEAR
                    if is_telling
                    else Clarity.LIKELY
                    if len(value) > 5 and value.isdecimal()
                    else Clarity.BARE,
                )
        if context.asked and not is_found:
            yield from (
                Mention(at, at + 1, None, Clarity.BARE, "impossible")
                for at in range(count)
                if utterance.at(at)[0].isdigit()
            )

    def check(self, value: Any, field: FieldSpec, locale: Locale) -> str:
        if not (fitted := _fitted(str(value).strip(), field)):
            raise ValueError("expected text that matches the pattern")
        return fitted


def _is_inside_a_word(utterance: Utterance, index: int) -> bool:
    return utterance.touches(index) and not (utterance.words[index].is_mark or utterance.words[index - 1].is_mark)


def _reading(utterance: Utterance, start: int, end: int, field: FieldSpec) -> str | None:
    words = utterance.words[start:end]
    if fitted := _fitted(utterance.quote(start, end), field):
        return fitted
    # Read out, or typed in groups: "A B, one two three four", "482 913". A longer run is some other number.
    pieces = [_SPOKEN.get(word.normal, word.normal) for word in words]
    is_part_of_more = utterance.at(start - 1).isdecimal() or utterance.at(end).isdecimal()
    if (
        is_part_of_more
        or words[0].is_mark
        or words[-1].is_mark
        or any(piece.isalpha() and len(piece) > 3 for piece in pieces)
    ):
        return None
    bare = _SEPARATORS.sub("", "".join(pieces))
    spellings = ["".join(pieces), bare, *(bare[:at] + gap + bare[at:] for at in range(1, len(bare)) for gap in "- ")]
    fitting = (_fitted(each, field) for each in spellings if any(character.isdigit() for character in bare))
    return next(filter(None, fitting), None)


def _fitted(text: str, field: FieldSpec) -> str | None:
    return next((each for each in (text, text.upper(), text.lower()) if re.fullmatch(field.pattern or "", each)), None)
