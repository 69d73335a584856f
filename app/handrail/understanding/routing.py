"""Which graph a message asks for, learned from the graphs' examples."""

import re
from typing import NamedTuple

import numpy as np

from handrail.graphs.graph import Graph
from handrail.graphs.loading import Project
from handrail.understanding.classifier import Classifier
from handrail.understanding.embeddings import Embedder, Vectors
from handrail.understanding.gist import act_examples

_ELSEWHERE = ""
_TOO_LIKE_A_GRAPH = 0.55
_WRONG_STARTS = 0.035
"""The share of the examples that may start a wrong graph when each is left out in turn. It sets the margin."""
_MARGINS = (0.1, 0.25)
_LEAST_TO_START, _LEAST_TO_OFFER = 0.27, 0.1
_MOST_OFFERED = 3


class Route(NamedTuple):
    graph: Graph | None
    """Set only for a confident match."""
    near: list[Graph]
    score: float


class Router:
    def __init__(self, project: Project, embedder: Embedder) -> None:
        self._graphs, self._embedder = project.graphs, embedder
        examples = [(text, graph.name) for graph in project.graphs.values() for text in _examples(graph)]
        self._on_topic = embedder.embed_examples([text for text, _ in examples])
        # What people say to any bot competes with the graphs, except where a graph is about just that.
        others = [text for text, act in act_examples() if act not in ("task", "amend")]
        nearest = (embedder.embed_examples(others) @ self._on_topic.T).max(axis=1)
        examples += [
            (text, _ELSEWHERE) for text, nearness in zip(others, nearest, strict=True) if nearness < _TOO_LIKE_A_GRAPH
        ]
        self._classifier = Classifier(embedder, *zip(*examples, strict=True))
        margins = self._classifier.held_out_margins[: len(self._on_topic)]
        wrong = np.sort(-margins[margins < 0])[::-1][int(_WRONG_STARTS * len(margins)) :]
        self._margin = float(np.clip(wrong[0] if len(wrong) else 0, *_MARGINS))

    def route(self, vector: Vectors) -> Route:
        ranked = self._classifier.ranked(vector, _MOST_OFFERED + 2)
        elsewhere = dict(ranked).get(_ELSEWHERE, 0)
        (name, score), *others = [each for each in ranked if each[0] != _ELSEWHERE]
        is_ahead = score - max(others[0][1] if others else 0, 0) >= self._margin
        if is_ahead and score >= _LEAST_TO_START and score >= elsewhere * 0.7:
            return Route(self._graphs[name], [], score)
        near = [name, *(each for each, other in others[: _MOST_OFFERED - 1] if other > score / 8)]
        return Route(None, [self._graphs[each] for each in near] if score >= _LEAST_TO_OFFER else [], score)

    def nearness(self, vector: Vectors, graph: Graph | None = None) -> float:
        """How like the nearest example of this graph, or of any, a message is."""
        if graph and graph.name in self._graphs:
            return self._classifier.nearness(vector, graph.name)
        return float((self._on_topic @ vector).max())


def _examples(graph: Graph) -> list[str]:
    definition = graph.definition
    spaced_name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", graph.name)
    named = [spaced_name] if len(definition.examples) < 5 else []
    return list(
        dict.fromkeys([*definition.examples, definition.description, *definition.boundaries.allowed_topics, *named])
    )
