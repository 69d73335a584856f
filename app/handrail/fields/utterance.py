"""A message cut into words, each with its place in the text and a normal form to match on."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from text_to_num import Token, alpha2digit, find_numbers

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0dff])"
_WORD = re.compile(
    rf"""
    (?<![\w.+%-])[\w.+%'-]{{1,64}}@[\w-]+(?:\.[\w-]+)+     # an email address
    | (?<![^\W\d])[ap]\.\s?m\b\.?                          # a.m.
    | \d+(?:[.,:/-]\d+)*(?:(?:st|nd|rd|th)\b)?             # 12, 1,200.50, 9:30, 03/04, 5th
    | {_LETTER}+(?:['’`´]{_LETTER}+)*
    | [.!?]+
    | (?<!\w)[-–—]+ | [-–—]+(?!\w)                         # a dash; a hyphen only separates words
    | [^\s\-–—\ufe0f\u200b-\u200f\ufeff\U0001f3fb-\U0001f3ff]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_APOSTROPHES = str.maketrans("", "", "'’`´")
_ABBREVIATIONS = frozenset(
    "mr mrs ms dr prof st mt ft jr sr approx apt".split()
    + "jan feb apr aug sep sept oct nov dec mon tue tues thu thur thurs fri".split()
)
_ALWAYS_CAPITALISED = frozenset("i im id ill ive am pm ok".split())
_HESITATIONS = frozenset("um umm uhm erm".split())
SENTENCE_ENDS = frozenset(".?")
PAUSES = frozenset(".?,;-:")


@dataclass(slots=True)
class Word:
    text: str
    start: int
    end: int
    normal: str
    """Lower case, without apostrophes, and with numbers as digits."""

    @property
    def is_mark(self) -> bool:
        return not self.normal[0].isalnum()

    @property
    def is_spelled_number(self) -> bool:
        return self.normal[0].isdigit() and not self.text[0].isdigit()


class Utterance:
    def __init__(self, text: str) -> None:
        self.text = text
        self._is_shouted = text.isupper() and " " in text
        words = _cut(text)
        self.words = _join_numbers(text, words) if alpha2digit(text, "en", 0) != text else words
        self.normals = [word.normal for word in self.words]

    def __len__(self) -> int:
        return len(self.words)

    def at(self, index: int) -> str:
        """The normal form of a word, or nothing beyond either end."""
        return self.normals[index] if 0 <= index < len(self.normals) else ""

    def quote(self, start: int, end: int) -> str:
        """These words as the user spelled them."""
        return self.text[self.words[start].start : self.words[end - 1].end]

    def touches(self, index: int) -> bool:
        """Whether no space stands between this word and the one before it."""
        return 0 < index < len(self) and " " not in self.text[self.words[index - 1].end : self.words[index].start]

    def opens_sentence(self, index: int) -> bool:
        return index == 0 or self.at(index - 1) in SENTENCE_ENDS

    def is_capitalised(self, index: int) -> bool:
        """In a way that could mark a name."""
        word = self.words[index]
        return word.text[0].isupper() and word.normal not in _ALWAYS_CAPITALISED and not self._is_shouted

    def stands_out(self, index: int) -> bool:
        """A capital that no sentence start explains."""
        return self.is_capitalised(index) and not self.opens_sentence(index)

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The words that overlap a range of characters."""
        inside = [index for index, word in enumerate(self.words) if word.start < end and word.end > start]
        return inside[0], inside[-1] + 1

    @cached_property
    def has_digits(self) -> bool:
        return any(normal[0].isdigit() for normal in self.normals)

    @cached_property
    def line(self) -> str:
        """The normal forms, each followed by a space: what patterns are matched against."""
        return "".join(f"{normal} " for normal in self.normals)


def _cut(text: str) -> list[Word]:
    words: list[Word] = []
    for match in _WORD.finditer(text):
        raw, previous = match[0], words[-1] if words else None
        if raw in _HESITATIONS or (raw == "." and previous and _is_abbreviation(previous)):
            continue
        if previous and not previous.is_mark and raw[0].isalnum() and "\n" in text[previous.end : match.start()]:
            # A new line parts values as a comma does.
            words.append(Word(",", previous.end, previous.end, ","))
        if raw[0] in ".!?":
            normal = "?" if "?" in raw else "."
        elif raw[0] in "-–—":
            normal = "-"
        elif raw[1:2] == "." and raw[0] in "apAP" and "@" not in raw:
            normal = f"{raw[0].lower()}m"
        else:
            normal = unicodedata.normalize("NFKC", raw.translate(_APOSTROPHES)).casefold().replace(" ", "") or "'"
        words.append(Word(raw, match.start(), match.end(), normal))
    return words


def _is_abbreviation(word: Word) -> bool:
    is_initial = len(word.text) == 1 and word.text.isupper() and word.text != "I"
    return is_initial or word.normal in _ABBREVIATIONS


class _NumberWord(Token):  # type: ignore[misc]
    def __init__(self, word: Word) -> None:
        self._text = word.normal

    def text(self) -> str:
        return self._text


def _join_numbers(text: str, words: list[Word]) -> list[Word]:
    for number in reversed(find_numbers([_NumberWord(word) for word in words], "en", 0)):
        first = number.start
        if first and words[first - 1].normal == "a" and words[first].normal in ("hundred", "thousand", "million"):
            first -= 1
        start, end = words[first].start, words[number.end - 1].end
        words[first : number.end] = [Word(text[start:end], start, end, number.text)]
    return words
