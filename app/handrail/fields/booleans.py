"""Yes or no. A plain answer is read with the other short replies; this finds a field that is spoken of by its label."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from babel import Locale

from handrail.fields.base import Context, FieldSpec, FieldType, Mention
from handrail.fields.utterance import PAUSES, Utterance
from handrail.fields.words import NEGATION, is_content, stem

_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_NOT_MINDING = frozenset(["mind", "problem", "care", "issue", "objection", "matter"])


class BooleanType(FieldType):
    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        label = [stem(word) for word in Utterance(context.field.label).normals if is_content(word)]
        telling = next((word for word in label if word in context.cues), None)
        for index, normal in enumerate(utterance.normals):
            if is_content(normal) and stem(normal) == telling:
                start, end = _clause(utterance, index)
                clause = utterance.normals[start:end]
                if utterance.at(end - 1) in _ANSWERS and end - 1 > index:
                    yield Mention(index, end, _ANSWERS[utterance.at(end - 1)])
                    continue
                negations = [
                    at for at in range(start, end) if utterance.at(at) in NEGATION or utterance.at(at) == "non"
                ]
                is_denied = bool(negations) and _NOT_MINDING.isdisjoint(clause)
                yield Mention(min([index, *negations]), max([index, *negations]) + 1, not is_denied)

    def check(self, value: Any, field: FieldSpec, locale: Locale) -> bool:
        if (answer := _ANSWERS.get(str(value).lower())) is None:
            raise ValueError("expected true or false")
        return answer

    def show(self, value: Any, locale: Locale, today: date) -> str:
        return "yes" if value else "no"


def _clause(utterance: Utterance, index: int) -> tuple[int, int]:
    breaks = [at for at, normal in enumerate(utterance.normals) if normal in PAUSES or normal in ("and", "but")]
    return max((at + 1 for at in breaks if at < index), default=0), min(
        (at for at in breaks if at > index), default=len(utterance)
    )
