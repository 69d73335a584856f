"""What a message is about: one task, two, another than the one in hand, or none of ours."""

from functools import cached_property
from typing import NamedTuple

from handrail.fields.words import content_stems, is_content, stem
from handrail.graphs.graph import Graph
from handrail.graphs.loading import Project
from handrail.understanding.embeddings import Embedder
from handrail.understanding.gist import Gist
from handrail.understanding.message import Message
from handrail.understanding.routing import Route, Router

_MOST_CLAUSES = 4
_ANOTHER_TASK = frozenset(["also", "then", "plus", "too", "instead", "1st", "actually", "well", "afterwards"])
_A_CLEAR_REQUEST = 0.5
"""The likeness at which a clause is a request by itself, and a graph outranks a built-in command."""
_LEAD, _FAIRLY_SURE = 0.12, 0.33
_ELSEWHERE, _FAR_FROM_ALL = 0.4, 0.15


class Task(NamedTuple):
    graph: Graph
    words: range


class Topics:
    def __init__(self, project: Project, embedder: Embedder, router: Router, gist: Gist) -> None:
        self._graphs, self._embedder, self._router, self._gist = project.startable, embedder, router, gist
        self._has_several = len(project.startable) > 1
        boundaries = [graph.definition.boundaries for graph in project.startable.values()]
        self._forbidden_anywhere = sorted({topic for each in boundaries for topic in each.forbidden_topics})

    @cached_property
    def _choice_words(self) -> dict[str, frozenset[str]]:
        return {
            name: frozenset().union(
                *(
                    content_stems(" ".join([value, *synonyms]))
                    for field in graph.fields.values()
                    for value, synonyms in field.choices.items()
                )
            )
            for name, graph in self._graphs.items()
        }

    def route(self, message: Message, words: range | None = None) -> Route:
        words = words or range(len(message.utterance))
        normals, encoded = (
            message.utterance.normals[words.start : words.stop],
            message.senses.encoded(words.start, words.stop),
        )
        route = self._router.route(normals, encoded)
        if route.likeness >= _A_CLEAR_REQUEST:
            return route
        act, score, _ = self._gist.of(encoded.sentence)
        is_nearer_an_act = (
            self._gist.classifier.nearness(encoded.sentence, act) > self._router.nearness(encoded.sentence) + _LEAD
        )
        is_only_acts = bool(message.acts) and not any(at in words for at in message.content_outside_acts())
        if is_only_acts or (act not in ("task", "amend") and score > _FAIRLY_SURE and is_nearer_an_act):
            return Route(None, [route.graph] if route.graph else route.near, route.likeness)
        # A word from a graph's own choices says more than a few examples can.
        named = [graph for graph in route.near if not self._choice_words[graph.name].isdisjoint(map(stem, normals))]
        return Route(named[0], [], route.likeness) if named and named == route.near[:1] else route

    def _parts(self, message: Message) -> list[range]:
        normals = message.utterance.normals
        parts = [
            clause.words
            for clause in message.clauses
            if any(is_content(normals[at]) and normals[at].isalpha() for at in clause.words)
        ]
        return parts[:_MOST_CLAUSES] if len(message.clauses) > 1 else []

    def tasks(self, message: Message) -> list[Task]:
        whole, everything = self.route(message), range(len(message.utterance))
        may_hold_two = self._has_several and not {"and", "also", "then", "plus"}.isdisjoint(message.utterance.normals)
        if whole.graph and not may_hold_two:
            return [Task(whole.graph, everything)]
        routes = [(self.route(message, part), part) for part in self._parts(message)]
        clear = {
            route.graph: part
            for route, part in routes
            if route.graph and route.likeness >= max(_A_CLEAR_REQUEST, whole.likeness - _LEAD)
        }
        if may_hold_two and len(clear) > 1 and self._are_unlike(message, *list(clear.values())[:2]):
            (first, _), (second, part) = list(clear.items())[:2]
            return [Task(first, range(part.start)), Task(second, part)]
        # Names and numbers blur a message, so a clause may ask for a graph more clearly than the whole does.
        by_part = {route.graph for route, _ in routes if route.graph and route.likeness > whole.likeness + _LEAD / 2}
        graph = whole.graph or (by_part.pop() if len(by_part) == 1 and len(whole.near) < 3 else None)
        return [Task(graph, everything)] if graph else []

    def _are_unlike(self, message: Message, first: range, second: range) -> bool:
        """Two clauses on one subject are one request."""
        vectors = [message.senses.vector(part.start, part.stop) for part in (first, second)]
        return float(vectors[0] @ vectors[1]) < _ELSEWHERE

    def other_task(self, message: Message, current: Graph, is_answered: bool, has_values: bool) -> Task | None:
        """A message that answers the question asks for another task only by saying so, in a clause of its own."""
        says_so = not _ANOTHER_TASK.isdisjoint(message.utterance.normals)
        if not self._has_several or (is_answered and not says_so):
            return None
        parts = self._parts(message)
        if is_answered:
            parts = [
                part
                for part in parts
                if all(message.free[at] or not is_content(message.utterance.at(at)) for at in part)
            ]
        for part in parts if is_answered else [range(len(message.utterance)), *parts]:
            if not any(map(is_content, message.left(part))):
                continue
            graph, _, likeness = self.route(message, part)
            if graph and graph.name != current.name and likeness >= _A_CLEAR_REQUEST + _LEAD * (has_values - 0.5):
                vector = message.senses.vector(part.start, part.stop)
                # "And how long is the ride?" asks about this task, though another is named for rides.
                rival = max(
                    self._router.nearness(vector, current) + _LEAD * (2 + has_values),
                    self._gist.classifier.nearness(vector, "question"),
                )
                if self._router.nearness(vector, graph) > rival and not (
                    is_answered and message.clause_at(part.start).is_inquiry
                ):
                    return Task(graph, part)
        return None

    def is_elsewhere(self, message: Message, graph: Graph | None) -> bool:
        """Confidently about something else: near a known stray or a forbidden topic, and far from every task."""
        if sum(word.isalpha() and message.senses.is_word(word) for word in message.utterance.normals) < 2:
            return False
        vector = message.senses.vector()
        on_topic, meaning = self._router.nearness(vector), self._gist.of(vector)
        is_stray = meaning.act == "off_topic"
        # Nothing is near a question on an unforeseen subject, so there the verdict counts for more than the distance.
        if is_stray and on_topic < _FAR_FROM_ALL and meaning.lead > 0.07 and message.clauses[0].asks:
            return True
        forbidden = graph.definition.boundaries.forbidden_topics if graph else self._forbidden_anywhere
        nearness = self._gist.classifier.nearness(vector, "off_topic") if is_stray else 0
        if forbidden and meaning.act != "task":
            nearness = max(nearness, float((self._embedder.embed_known(forbidden) @ vector).max()))
        return nearness >= max(_ELSEWHERE, on_topic + _LEAD)
