"""What the sentence model makes of one message. Nothing is worked out until it is asked for, and then only once."""

from collections.abc import Sequence
from functools import cached_property

from handrail.fields.base import ProperName
from handrail.fields.utterance import Utterance
from handrail.understanding.embeddings import Embedder, Encoded, Vectors
from handrail.understanding.tagger import Tagger


class MessageSenses:
    def __init__(self, utterance: Utterance, embedder: Embedder, tagger: Tagger) -> None:
        self._utterance, self._embedder, self._tagger = utterance, embedder, tagger
        self._parts: dict[tuple[int, int | None], Encoded] = {}
        self.is_word = embedder.is_word

    @cached_property
    def _encoded(self) -> Encoded:
        return self._embedder.encode([word.text for word in self._utterance.words])

    @cached_property
    def _names(self) -> list[ProperName]:
        return self._tagger.names(self._utterance, self._encoded.words)

    def proper_names(self) -> Sequence[ProperName]:
        return self._names

    def vector(self, start: int = 0, end: int | None = None) -> Vectors:
        return self.encoded(start, end).sentence

    def encoded(self, start: int = 0, end: int | None = None) -> Encoded:
        """The meaning of the message, or of these words by themselves."""
        words = self._utterance.words[start:end]
        if sum(not word.is_mark for word in words) == sum(not word.is_mark for word in self._utterance.words):
            return self._encoded
        if (start, end) not in self._parts:
            self._parts[start, end] = self._embedder.encode([word.text for word in words])
        return self._parts[start, end]

    def closeness(self, text: str, others: Sequence[str]) -> Sequence[float]:
        vector = self.vector() if text == self._utterance.text else self._embedder.embed(text)
        return (self._embedder.embed_known(others) @ vector).tolist()  # type: ignore[no-any-return]
