"""Where in its file each step of a graph is."""

from collections.abc import Iterator

from handrail.graphs.document import Location
from handrail.graphs.graph import Graph, Place

Findings = Iterator[tuple[Location, str]]


def locate(graph: Graph, place: Place) -> Location:
    node = graph.definition.nodes[place.node]
    if place.step < len(node.actions):
        return ("nodes", place.node, "actions", place.step)
    if place.step < len(node.steps) - 1:
        return ("nodes", place.node, "validate", place.step - len(node.actions))
    return ("nodes", place.node, "next")
