"""Typos: a word that is no word, and nearly one that was expected."""

from collections.abc import Sequence
from copy import copy

from rapidfuzz import process
from rapidfuzz.distance import OSA

from handrail.fields.base import Senses
from handrail.fields.utterance import Utterance


def meant(word: str, expected: Sequence[str], senses: Senses) -> str | None:
    if len(word) < 4 or not word.isalpha() or senses.is_word(word):
        return None
    nearest = process.extractOne(word, expected, scorer=OSA.distance, score_cutoff=1 if len(word) < 8 else 2)
    return Utterance(nearest[0]).at(0) if nearest and nearest[0][0] == word[0] else None


def respelled(utterance: Utterance, expected: Sequence[str], senses: Senses) -> Utterance:
    # A capital in mid-sentence is more likely a name than a slip.
    normals = [
        (not utterance.stands_out(at) and meant(normal, expected, senses)) or normal
        for at, normal in enumerate(utterance.normals)
    ]
    if normals == utterance.normals:
        return utterance
    corrected = copy(utterance)
    corrected.normals = normals
    corrected.__dict__.pop("line", None)
    return corrected
