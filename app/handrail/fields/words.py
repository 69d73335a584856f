"""Kinds of English words, and their stems."""

from functools import lru_cache

import snowballstemmer

from handrail.fields.phrases import english, word_set
from handrail.fields.utterance import Utterance

_KINDS = {kind: word_set(words) for kind, words in english("words").items() if isinstance(words, str)}

FUNCTION = _KINDS["function"]
FILLER = _KINDS["filler"] - {"1"}
NEGATION = _KINDS["negation"]
CONDITION = _KINDS["condition"]
CONTRAST = _KINDS["contrast"]
OFFSET = _KINDS["offset"]
CORRECTION = _KINDS["correction"]
WRONG = _KINDS["wrong"]
QUESTION = _KINDS["question"]
AUXILIARY = _KINDS["auxiliary"]
CONJUNCTION = _KINDS["conjunction"]
ASSENT = _KINDS["assent"]
WEAK_YES = _KINDS["weak_yes"]
DENIAL_BRIDGE = _KINDS["denial_bridge"]
DENIAL_TAILS = _KINDS["denial_tails"]
FIRST_OF_TWO = _KINDS["first_of_two"]
SECOND_OF_TWO = _KINDS["second_of_two"]
NAME_JOINERS = _KINDS["name_joiners"]
PREPOSITIONS = _KINDS["prepositions"]
SUBJECTS = _KINDS["subjects"]
INSTRUCTIONS = _KINDS["instructions"]
TITLES = _KINDS["titles"]
PLAIN = FUNCTION | FILLER | NEGATION | CONDITION | CONTRAST | CORRECTION
"""Words that name nothing."""


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))


def is_content(word: str) -> bool:
    return word[:1].isalnum() and word not in PLAIN


def stems_of(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in Utterance(text).normals if is_content(word))


@lru_cache(maxsize=20_000)
def content_stems(text: str) -> frozenset[str]:
    """For an author's short texts, which are few and come again."""
    return stems_of(text)
