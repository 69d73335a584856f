"""What words are for, when no known phrase says: to cancel, to ask, to stray from the topic, and so on."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from handrail.fields.phrases import PhraseBook, language_file, spell_out
from handrail.understanding.classifier import Classifier
from handrail.understanding.embeddings import Embedder, Vectors

_ACTS: dict[str, Any] = language_file("handrail.understanding", "english/acts.yaml")
ACT_PHRASES = PhraseBook({act: entry["phrases"] for act, entry in _ACTS.items()})
_PHRASES_LEARNED = 14


def _examples() -> Iterator[tuple[str, str]]:
    for act, entry in _ACTS.items():
        if "examples" in entry:
            wordings = sorted(
                wording for phrase in entry["phrases"] for wording in spell_out(phrase) if wording.isascii()
            )
            spread = wordings[:: max(1, len(wordings) // _PHRASES_LEARNED)]
            yield from ((text, act) for text in [*entry["examples"], *spread])


class Meaning(NamedTuple):
    act: str
    score: float
    lead: float
    """How far ahead of the next act."""


class Gist:
    def __init__(self, embedder: Embedder) -> None:
        texts, acts = zip(*_examples(), strict=True)
        self.classifier = Classifier(embedder, embedder.embed_examples(texts), acts)

    def of(self, vector: Vectors) -> Meaning:
        (act, score), (_, next_score) = self.classifier.ranked(vector, 2)
        return Meaning(act, score, score - next_score)
