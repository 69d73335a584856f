"""One of the author's values, by its name, a synonym, a near spelling or, failing those, its meaning."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import Any

from babel import Locale
from babel.lists import format_list

from handrail.fields.base import Clarity, Context, FieldSpec, FieldType, Mention
from handrail.fields.spelling import respelled
from handrail.fields.utterance import Utterance
from handrail.fields.words import is_content, stem

_NEAR, _AHEAD = 0.24, 0.06
"""How close a message must be to a choice, and how far ahead of the next, to be taken for it."""


class ChoiceType(FieldType):
    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        wordings, spellings = _wordings(tuple((value, *synonyms) for value, synonyms in context.field.choices.items()))
        normals = respelled(utterance, spellings, context.senses).normals
        stems, mentions, index = [stem(normal) for normal in normals], [], 0
        while index < len(stems):
            found = [
                each for each in wordings.get(stems[index], ()) if tuple(stems[index : index + len(each[0])]) == each[0]
            ]
            # Two values may share a stem ("check", "checking"), and then the spelling decides.
            found.sort(key=lambda each: (-len(each[0]), each[1] != normals[index : index + len(each[0])]))
            if found:
                words, spelled, value, is_own_name = found[0]
                clarity = Clarity.CLEAR if is_own_name else Clarity.LIKELY
                is_telling = (
                    any(is_content(word) and not word.isdecimal() for word in spelled) and len("".join(spelled)) > 1
                )
                mentions.append(Mention(index, index + len(words), value, clarity if is_telling else Clarity.BARE))
            index += len(found[0][0]) if found else 1
        yield from mentions

    def guess(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        choices = context.field.choices
        if not any(is_content(word) and context.senses.is_word(word) for word in utterance.normals):
            return
        texts = [(value, text) for value, synonyms in choices.items() for text in (value, *synonyms)]
        scores = context.senses.closeness(utterance.text, [text for _, text in texts])
        best: dict[str, float] = {}
        for (value, _), score in zip(texts, scores, strict=True):
            best[value] = max(best.get(value, -1), score)
        first, *others = sorted(best, key=lambda value: -best[value])
        if best[first] >= _NEAR:
            close = [first, *(value for value in others if best[first] - best[value] < _AHEAD)]
            if len(close) == 1:
                yield Mention(0, len(utterance), first, Clarity.BARE, guessed=True)
            elif len(close) < min(4, len(choices)):
                yield Mention(0, len(utterance), None, Clarity.BARE, "ambiguous", close)

    def check(self, value: Any, field: FieldSpec, locale: Locale) -> Any:
        if not field.multiple:
            return self._one(value, field)
        if not (values := value if isinstance(value, list) else [value]):
            raise ValueError("expected at least one of the choices")
        return list(dict.fromkeys(self._one(each, field) for each in values))

    def show(self, value: Any, locale: Locale, today: date) -> str:
        return format_list(value, locale=locale) if isinstance(value, list) else str(value)

    def _one(self, value: Any, field: FieldSpec) -> str:
        for choice, synonyms in field.choices.items():
            if str(value).casefold() in map(str.casefold, (choice, *synonyms)):
                return choice
        raise ValueError("expected one of the choices")


_Wording = tuple[tuple[str, ...], list[str], str, bool]


@lru_cache(maxsize=4096)
def _wordings(choices: tuple[tuple[str, ...], ...]) -> tuple[dict[str, list[_Wording]], tuple[str, ...]]:
    """Each way to say a choice, by its first stem; and the words that a typo may stand for."""
    wordings: dict[str, list[_Wording]] = {}
    spellings = []
    for texts in choices:
        for text in texts:
            if normals := Utterance(text.replace("_", " ")).normals:
                stems = tuple(map(stem, normals))
                wordings.setdefault(stems[0], []).append((stems, normals, texts[0], text == texts[0]))
                spellings += normals
    return wordings, tuple(word for word in spellings if len(word) > 3)
