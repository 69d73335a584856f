"""The nodes and transitions that conversations have reached."""

from collections.abc import Iterable, Iterator

from handrail.dialogue.conversation import Conversation
from handrail.dialogue.engine import advance
from handrail.dialogue.events import Input
from handrail.dialogue.scene import Catalog
from handrail.graphs.document import Location, Problem
from handrail.graphs.graph import Graph
from handrail.graphs.schema import Leave


class Coverage:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        graphs = catalog.project.graphs.values()
        self.nodes = {(graph.name, node) for graph in graphs for node in graph.definition.nodes}
        self.transitions = {move: location for graph in graphs for move, location in _moves(graph)}
        self.missed_nodes, self.missed_transitions = set(self.nodes), set(self.transitions)

    def add(self, inputs: Iterable[Input]) -> None:
        """By a replay, because a logged transition does not name its graph."""
        before = Conversation()
        for given in inputs:
            after, _, notes = advance(self._catalog, before, given)
            ended = after.finished[len(before.finished) :]
            for run in [*ended, *after.runs[-1:], *(run for run in after.runs if run.trail)]:
                self.missed_nodes.discard((run.graph, self._catalog.versions[run.version].start.node))
            for graph in {run.graph for run in [*before.runs[-1:], *ended, *after.runs]}:
                for note in notes:
                    if note.what == "transition" and (graph, note.node, note.detail) in self.transitions:
                        self.missed_transitions.discard((graph, note.node, note.detail))
                        self.missed_nodes.discard((graph, note.detail))
            before = after

    def gaps(self) -> list[Problem]:
        graphs = self._catalog.project.graphs
        gaps = [
            graphs[name].document.problem(["nodes", node], f"No test reaches the node `{node}`.")
            for name, node in self.missed_nodes
        ]
        gaps += (
            graphs[name].document.problem(location, f"No test goes from `{node}` to `{target}`.")
            for (name, node, target), location in self.transitions.items()
            if (name, node, target) in self.missed_transitions
        )
        return sorted(gaps)


def _moves(graph: Graph) -> Iterator[tuple[tuple[str, str, str], Location]]:
    for place, step in graph.steps.items():
        actions = len(graph.definition.nodes[place.node].actions)
        within: Location = ["actions", place.step] if place.step < actions else ["validate", place.step - actions]
        location = ["nodes", place.node, *(["next"] if isinstance(step, Leave) else within)]
        yield from (((graph.name, place.node, target), location) for _, target in step.exits)
