"""What a message is about: one task, two, another than the one in hand, or none of ours."""

from handrail.fields.words import is_content
from handrail.graphs.graph import Graph
from handrail.graphs.loading import Project
from handrail.understanding.embeddings import Embedder
from handrail.understanding.gist import Gist
from handrail.understanding.message import Message
from handrail.understanding.routing import Router

Task = tuple[Graph, range]

_MOST_CLAUSES = 4
_SURE_OF_A_SECOND_TASK = 0.6
_SWITCH_NEARNESS, _SWITCH_LEAD = 0.55, 0.12
_ELSEWHERE_NEARNESS, _ELSEWHERE_LEAD = 0.4, 0.12


class Topics:
    def __init__(self, project: Project, embedder: Embedder, router: Router, gist: Gist) -> None:
        self._embedder, self._router, self._gist = embedder, router, gist
        self._has_several = len(project.graphs) > 1
        boundaries = [graph.definition.boundaries for graph in project.graphs.values()]
        self._forbidden_anywhere = sorted({topic for each in boundaries for topic in each.forbidden_topics})

    def _parts(self, message: Message) -> list[range]:
        normals = message.utterance.normals
        parts = [
            clause.words
            for clause in message.clauses
            if any(is_content(normals[at]) and normals[at].isalpha() for at in clause.words)
        ]
        return parts[:_MOST_CLAUSES] if len(message.clauses) > 1 else []

    def tasks(self, message: Message) -> list[Task]:
        whole = self._router.route(message.senses.vector())
        normals = message.utterance.normals
        may_hold_two = self._has_several and not {"and", "also", "then", "plus"}.isdisjoint(normals)
        if whole.graph and not may_hold_two:
            return [(whole.graph, range(len(normals)))]
        routes = [
            (self._router.route(message.senses.vector(part.start, part.stop)), part) for part in self._parts(message)
        ]
        sure = {route.graph: part for route, part in routes if route.graph and route.score > _SURE_OF_A_SECOND_TASK}
        if (
            len(sure) > 1
            and may_hold_two
            and all(route.score > whole.score - 0.1 for route, _ in routes if route.graph in sure)
        ):
            first, second = list(sure)[:2]
            return [(first, range(sure[second].start)), (second, sure[second])]
        # Names and numbers blur a message, so a graph that the whole is near can be confirmed by one clause.
        by_part = {
            route.graph
            for route, _ in routes
            if route.graph and (not self._has_several or route.score > _SURE_OF_A_SECOND_TASK)
        }
        graph = whole.graph or (
            by_part.pop() if len(by_part) == 1 and (not whole.near or whole.near[0] in by_part) else None
        )
        return [(graph, range(len(normals)))] if graph else []

    def other_task(self, message: Message, current: Graph, is_answered: bool) -> Task | None:
        """Where the message also answers the question, only a clause of its own can ask for another task."""
        if not self._has_several:
            return None
        parts = self._parts(message)
        if is_answered:
            parts = [
                part
                for part in parts
                if all(message.free[at] or not is_content(message.utterance.at(at)) for at in part)
            ]
        elif any(map(is_content, message.utterance.normals)):
            parts.insert(0, range(len(message.utterance)))
        for part in parts:
            if not any(map(is_content, message.left(part))):
                continue
            vector = message.senses.vector(part.start, part.stop)
            if (graph := self._router.route(vector).graph) and graph.name != current.name:
                nearness = self._router.nearness(vector, graph)
                if nearness > max(_SWITCH_NEARNESS, self._router.nearness(vector, current) + _SWITCH_LEAD):
                    return graph, part
        return None

    def is_elsewhere(self, message: Message, graph: Graph | None) -> bool:
        """Confidently about something else: near a known stray or a forbidden topic, and far from every task."""
        vector = message.senses.vector()
        forbidden = graph.definition.boundaries.forbidden_topics if graph else self._forbidden_anywhere
        meaning = self._gist.of(vector)
        nearness = self._gist.classifier.nearness(vector, "off_topic") if meaning.act == "off_topic" else 0
        if meaning.act == "off_topic" and meaning.score > 0.6:
            nearness = max(nearness, _ELSEWHERE_NEARNESS)
        if forbidden:
            nearness = max(nearness, float((self._embedder.embed_known(forbidden) @ vector).max()))
        is_a_sentence = sum(message.senses.is_word(word) and word.isalpha() for word in message.utterance.normals) > 1
        return is_a_sentence and nearness >= max(_ELSEWHERE_NEARNESS, self._router.nearness(vector) + _ELSEWHERE_LEAD)
