"""People are often listed rather than counted: "2 adults and a child", "my wife and I", "just me"."""

from typing import NamedTuple

from handrail.fields.base import Clarity, Context, Mention
from handrail.fields.phrases import PhraseBook, english, word_set
from handrail.fields.utterance import Utterance
from handrail.fields.words import stem

_WORDS = english("numbers")
PEOPLE, GROUPS, _SPEAKER, _POSSESSIVES = (
    word_set(_WORDS[kind]) for kind in ("people", "groups", "speaker", "possessives")
)
SOME_PEOPLE = word_set(_WORDS["some_people"])
_COMPANIONS = frozenset(map(stem, _WORDS["companions"].split()))
_PHRASES = PhraseBook({"1": _WORDS["alone"], "2": _WORDS["pair"]})
_EVERYONE = frozenset(["people", "persons", "person", "us"])
_JOINERS = frozenset(["and", "plus", "&", "+", "with", ","])


class _Part(NamedTuple):
    end: int
    size: int


def head_count(utterance: Utterance, numbers: list[Mention], context: Context) -> list[Mention]:
    for number in numbers:
        if number.value and utterance.at(number.end - 1) == "couples":
            number.value *= 2
    counted = {number.start: number for number in numbers if number.value and not number.doubt}
    totals, index = [], 0
    while index < len(utterance):
        parts, end = list[_Part](), index
        while part := _part(utterance, end, counted):
            parts.append(part)
            end = part.end + (utterance.at(part.end) in _JOINERS)
            end += utterance.normals[part.end : part.end + 2] == [",", "and"]
        # "Just me, one person" and "4 people, my wife and..." name the same people twice.
        is_said_twice = any(
            utterance.at(part.end - 1) in _EVERYONE and utterance.at(part.end - 2) not in ("other", "more")
            for part in parts
        )
        if len(parts) > 1 and not (is_said_twice and "," in utterance.normals[index : parts[-1].end]):
            totals.append(Mention(index, parts[-1].end, sum(part.size for part in parts)))
        index = parts[-1].end if parts else index + 1
    others = [number for number in numbers if not any(total.start <= number.start < total.end for total in totals)]
    if any(number.clarity for number in others):
        return others if any(number.clarity == Clarity.CLEAR for number in others) or not totals else totals
    phrases = [found for found in _PHRASES.find(utterance) if utterance.at(found.end) != "of" and not totals]
    return [
        *totals,
        *others,
        *(Mention(found.start, found.end, int(found.meaning), Clarity.LIKELY) for found in phrases),
    ]


def _part(utterance: Utterance, index: int, counted: dict[int, Mention]) -> _Part | None:
    word = utterance.at(index)
    if word in _SPEAKER:
        is_subject = word == "i" and utterance.at(index + 1) not in ("and", ",") and utterance.at(index - 1) != "and"
        return (
            None
            if is_subject
            or (word == "i" and utterance.at(index - 1) == "and" and stem(utterance.at(index - 2)) not in _COMPANIONS)
            else _Part(index + 1, 1)
        )
    start = index + (word in _POSSESSIVES)
    if number := counted.get(start):
        noun = next(
            (
                at
                for at in (number.end, number.end + 2)
                if _is_person(utterance.at(at)) and (at == number.end or utterance.at(number.end) == "of")
            ),
            None,
        )
        if (
            number.clarity == Clarity.CLEAR
            or noun
            or _is_person(utterance.at(number.end - 1))
            or utterance.at(index - 2) in _SPEAKER
        ):
            return _Part(noun + 1 if noun else number.end, number.value)
    elif (
        (start > index or utterance.at(index - 1) == ",")
        and stem(utterance.at(start)) in _COMPANIONS
        and not utterance.at(start).endswith(("ds", "ns", "rs", "es", "ts"))
    ):
        return _Part(start + 1 + (stem(utterance.at(start + 1)) in _COMPANIONS), 1)
    return None


def _is_person(word: str) -> bool:
    return word in PEOPLE or stem(word) in _COMPANIONS
