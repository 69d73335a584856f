"""Invented sentences whose names are known, for the tagger to learn from."""

import random
import re
from collections.abc import Iterator, Sequence

from handrail.fields.phrases import language_file
from handrail.fields.utterance import Utterance

_SLOT = re.compile(r"\{([\w|]+)\}")
_MADE_OF_HALVES = ("given", "surname", "city", "coined")


class _Inventor:
    def __init__(self, common_words: Sequence[str]) -> None:
        self._chance, self._data = random.Random(0), language_file("handrail.understanding", "english/names.yaml")
        self._lists: dict[str, list[str]] = {name: items.split(", ") for name, items in self._data["lists"].items()}
        self._lists |= {"common": list(common_words), "Common": [word.title() for word in common_words]}

    def _item(self, name: str) -> str:
        first, second = self._chance.choices(self._lists[name], k=2)
        # Most real names are in no list, so the tagger must learn to go by the words around one.
        if name in _MADE_OF_HALVES and self._chance.random() < 0.4:
            return first[: len(first) // 2 + 1].strip() + second[len(second) // 2 :].split()[-1].lower()
        return self._filled(first)

    def _filled(self, pattern: str) -> str:
        return _SLOT.sub(lambda slot: self._item(slot[1]), pattern)

    def _mistyped(self, word: re.Match[str]) -> str:
        text, at = word[0], self._chance.randrange(1, len(word[0]) - 1)
        slips = (text[:at] + text[at + 1 :], text[:at] + text[at + 1] + text[at] + text[at + 2 :])
        return self._chance.choice(slips) if self._chance.random() < 0.04 else text

    def sentence(self) -> tuple[Utterance, list[str]]:
        chance, names = self._chance, self._data["names"]
        text, spans = "", list[tuple[int, int, str]]()
        for index, piece in enumerate(_SLOT.split(chance.choice(self._data["sentences"]))):
            slot = chance.choice(piece.split("|")) if index % 2 else None
            if slot in names and chance.random() < 0.15:
                slot = "nameless"
            if slot and slot in names:
                piece = self._filled(chance.choice(names[slot]))
                spans.append((len(text), len(text) + len(piece), "person" if slot == "surname" else slot))
            else:
                piece = re.sub(r"[A-Za-z]{5,}", self._mistyped, self._item(slot) if slot else piece)
            text += piece
        text, style = text[0].upper() + text[1:], chance.random()
        if style < 0.36:
            text = text.lower() if style < 0.3 else text.capitalize()
        elif style > 0.9:
            text = text[0].lower() + text[1:]
        if style < 0.18:
            text = re.sub(r"[,.?]", " ", text)
        utterance = Utterance(text)
        starts = [word.start for word in utterance.words]
        return utterance, [next((kind for start, end, kind in spans if start <= at < end), "none") for at in starts]


def invented_sentences(count: int, common_words: Sequence[str]) -> Iterator[tuple[Utterance, list[str]]]:
    inventor = _Inventor(common_words)
    return (inventor.sentence() for _ in range(count))
