"""Email addresses, typed or dictated."""

import re
from collections.abc import Iterator
from typing import Any

from babel import Locale
from email_validator import validate_email

from handrail.fields.base import Clarity, Context, FieldSpec, FieldType, Mention
from handrail.fields.utterance import Utterance
from handrail.fields.words import PLAIN

_SPOKEN = {"at": "@", "dot": ".", "period": ".", "underscore": "_", "dash": "-", "hyphen": "-", "plus": "+"}
_JOINERS = frozenset([*_SPOKEN, "@", ".", "_"])


class EmailType(FieldType):
    words = "email mail"

    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        for index, word in enumerate(utterance.words):
            if "@" in word.text and len(word.text) > 1:
                yield self._mention(index, index + 1, word.text.strip("'"), context)
            elif word.normal in ("@", "at") and (mention := self._dictated(utterance, index, context)):
                yield mention

    def _dictated(self, utterance: Utterance, at: int, context: Context) -> Mention | None:
        start, end = _reach(utterance, at, -1), _reach(utterance, at, 1) + 1
        if start == at or end == at + 1:
            return None
        spoken = "".join(
            ("-" if utterance.text[word.start - 1 : word.start] == "-" else "") + _SPOKEN.get(word.normal, word.normal)
            for word in utterance.words[start:end]
        )
        if utterance.at(at) == "at" and not re.search(r"@.+\.[a-z]{2,}$", spoken):
            return None
        mention = self._mention(start, end, spoken, context)
        mention.guessed = True
        mention.clarity = mention.clarity if "dot" in utterance.normals[at:end] else Clarity.BARE
        return mention

    def _mention(self, start: int, end: int, text: str, context: Context) -> Mention:
        try:
            return Mention(start, end, self.check(text, context.field, context.locale))
        except ValueError:
            return Mention(start, end, None, Clarity.BARE, "impossible")

    def check(self, value: Any, field: FieldSpec, locale: Locale) -> str:
        return validate_email(str(value), check_deliverability=False, test_environment=True).normalized


def _reach(utterance: Utterance, at: int, direction: int) -> int:
    """The far end of the words on one side of the "at" that joiners, digits or spelled letters hold together."""
    index = at
    while (word := utterance.at(index + direction))[:1].isalnum() or word in _JOINERS - {"@"}:
        last = utterance.at(index)
        is_tight = utterance.touches(max(index, index + direction))
        is_spelled = len(word) == 1 == len(last) or last.isdecimal() or (word.isdecimal() and direction < 0)
        is_held = (
            last in _JOINERS
            or word in _JOINERS - {"at", "."}
            or is_tight
            or (is_spelled and word not in PLAIN - {"a", "i"})
        )
        if not is_held or (last == "." and not is_tight) or abs(index - at) > 40:
            break
        index += direction
    return index - direction if index != at and utterance.at(index) in _JOINERS else index
