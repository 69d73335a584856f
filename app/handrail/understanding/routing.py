"""Which graph a message asks for, learned from the graphs' examples. Both thresholds are set from those examples."""

import re
import zlib
from collections import Counter
from typing import NamedTuple

import numpy as np

from handrail.fields.utterance import Utterance
from handrail.fields.words import stem
from handrail.graphs.graph import Graph
from handrail.graphs.loading import Project
from handrail.understanding.classifier import Classifier
from handrail.understanding.embeddings import Embedder, Encoded, Vectors, unit

_WRONG_STARTS, _UNLIKE_THEIR_GRAPH = 0.043, 0.045
"""The shares of the examples that may start a wrong graph, or none, when each is left out in turn."""
_MARGINS, _LIKENESSES = (0.1, 0.3), (0.3, 0.55)
_LIKENESS_TO_OFFER = 0.2
_MOST_OFFERED = 3
_BUCKETS = 1024
_SHARES = np.sqrt([0.6, 0.3, 0.1]).astype(np.float32)
"""Of the sentence's meaning, its words' meanings and its words' spellings."""


class Route(NamedTuple):
    graph: Graph | None
    """Set only for a confident match."""
    near: list[Graph]
    likeness: float


class Router:
    def __init__(self, project: Project, embedder: Embedder) -> None:
        self._graphs, self._embedder = project.startable, embedder
        examples = [(Utterance(text), graph.name) for graph in project.startable.values() for text in _examples(graph)]
        counts = Counter(word for utterance, _ in examples for word in set(map(stem, utterance.normals)))
        self._rarity = {word: float(np.log((len(examples) + 1) / (count + 1))) for word, count in counts.items()}
        self._directions = np.random.default_rng(0).standard_normal((embedder.width, _BUCKETS), np.float32)
        texts, names = [utterance.text for utterance, _ in examples], [name for _, name in examples]
        learned = embedder.cached(
            ("routing", 1, texts), lambda: self._describe([utterance for utterance, _ in examples])
        )
        self._usual, self._sentences = learned["usual"], learned["features"][:, : embedder.width] / _SHARES[0]
        self._classifier = Classifier(embedder, learned["features"], names)
        ends = np.cumsum(list(Counter(names).values()))
        self._own = dict(zip(project.startable, np.split(self._sentences, ends[:-1]), strict=True))

        margins = self._classifier.held_out_margins
        wrong = np.sort(-margins[margins < 0])[::-1][int(_WRONG_STARTS * len(margins)) :]
        self._margin = float(np.clip(wrong[0] if len(wrong) else 0, *_MARGINS))
        held_out = [
            _likeness(np.delete(own, at, 0), own[at])
            for own in self._own.values()
            if len(own) > 1
            for at in range(len(own))
        ]
        self._likeness = float(np.clip(np.quantile(held_out or [0], _UNLIKE_THEIR_GRAPH), *_LIKENESSES))

    def _describe(self, utterances: list[Utterance]) -> dict[str, Vectors]:
        encoded = [self._embedder.encode([word.text for word in utterance.words]) for utterance in utterances]
        self._usual = np.mean([self._strongest(each.words) for each in encoded], axis=0)
        features = [
            self._features(utterance.normals, each) for utterance, each in zip(utterances, encoded, strict=True)
        ]
        return {"usual": self._usual, "features": np.array(features)}

    def _strongest(self, words: Vectors) -> Vectors:
        """Each word's meaning along many directions, pooled by maximum: one telling word is not averaged away."""
        along = unit(words - words.sum(axis=0) / (2 * len(words) or 1)) @ self._directions
        return np.maximum(along - 1, 0).max(axis=0, initial=0)  # type: ignore[no-any-return]

    def _features(self, normals: list[str], encoded: Encoded) -> Vectors:
        spellings = np.zeros(_BUCKETS, np.float32)
        for word in set(map(stem, normals)):
            spellings[zlib.crc32(word.encode()) % _BUCKETS] += self._rarity.get(word, 2)
        parts = (encoded.sentence, unit(self._strongest(encoded.words) - self._usual), unit(spellings))
        return np.concatenate([share * part for share, part in zip(_SHARES, parts, strict=True)])

    def route(self, normals: list[str], encoded: Encoded) -> Route:
        ranked = (
            self._classifier.ranked(self._features(normals, encoded), 2 * _MOST_OFFERED)
            if len(self._graphs) > 1
            else [(next(iter(self._graphs)), 1)]
        )
        (name, score), runner_up = ranked[0], max([0, *(score for _, score in ranked[1:])])
        likeness = _likeness(self._own[name], encoded.sentence)
        if score > 0 and (score - runner_up) / np.sqrt(score) >= self._margin and likeness >= self._likeness:
            return Route(self._graphs[name], [], likeness)
        likenesses = {each: _likeness(self._own[each], encoded.sentence) for each, _ in ranked}
        ranked.sort(key=lambda each: -each[1] - likenesses[each[0]] / 2)
        near = [self._graphs[each] for each, _ in ranked if likenesses[each] >= max(_LIKENESS_TO_OFFER, likeness / 2)]
        return Route(None, near[:_MOST_OFFERED], likeness)

    def nearness(self, vector: Vectors, graph: Graph | None = None) -> float:
        """How like the nearest example of this graph, or of any, a message is."""
        return float((self._own.get(graph.name if graph else "", self._sentences) @ vector).max())


def _likeness(examples: Vectors, vector: Vectors) -> float:
    """The centre of the examples rejects strays best, and the nearest one serves a graph with varied examples."""
    return float(unit(examples.sum(axis=0)) @ vector + (examples @ vector).max()) / 2


def _examples(graph: Graph) -> list[str]:
    definition = graph.definition
    named = [re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", graph.name)] if len(definition.examples) < 5 else []
    return list(
        dict.fromkeys([*definition.examples, definition.description, *definition.boundaries.allowed_topics, *named])
    )
