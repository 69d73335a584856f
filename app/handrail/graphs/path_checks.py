"""Mistakes in where paths lead, and in what they pass on the way."""

from handrail.graphs.document import suggest
from handrail.graphs.findings import Findings, locate
from handrail.graphs.graph import Graph, Place, conditions
from handrail.graphs.schema import Call, Check, Confirm, Leave


def outlived_secrets(graph: Graph) -> Findings:
    for name in graph.secrets:
        asking = [place for place, step in graph.steps.items() if name in step.sets]
        in_time = {each for place in asking for each in graph.before_next_question(place)}
        for place, step in graph.steps.items():
            if isinstance(step, Call) and name in step.reads and place not in in_time and asking:
                yield (
                    locate(graph, place),
                    f"`{name}` is secret, and is gone after the next question. Make this call right after its own.",
                )
            elif place in asking and len(step.sets) > 1:
                yield (
                    locate(graph, place),
                    f"`{name}` is secret, and is gone after the next question. Collect it alone.",
                )


def single_tries(graph: Graph) -> Findings:
    retried = {
        name for step in graph.steps.values() if isinstance(step, Check) and step.attempts for name in conditions(step)
    }
    for place, step in graph.steps.items():
        is_lasting = isinstance(step, Call) and step.effect != "read" and not (step.undo or step.repeatable)
        if is_lasting and step.reads & graph.secrets and step.sets & graph.sources(retried):
            yield (
                locate(graph, place),
                "A write is made once, so a wrong secret would get no second try. Set `effect: read`.",
            )


def broken_ways(graph: Graph) -> Findings:
    nodes = graph.definition.nodes
    if graph.start.node not in nodes:
        yield ("start",), f"There is no node `{graph.start.node}`. {suggest(graph.start.node, nodes)}"
    for place, step in graph.steps.items():
        for label, node_name in () if isinstance(step, Leave) else step.exits:
            if node_name not in nodes:
                handlers = [each.to for each in step.on_error] if isinstance(step, Call) else []
                keys = ("on_error", handlers.index(node_name), "to") if handlers else (label,)
                yield (*locate(graph, place), *keys), f"There is no node `{node_name}`. {suggest(node_name, nodes)}"
    for name, node in nodes.items():
        for index, way in enumerate(node.next):
            location = ("nodes", name, "next", index)
            if way.to not in nodes:
                yield (*location, "to"), f"There is no node `{way.to}`. {suggest(way.to, nodes)}"
            if index and node.next[index - 1].when is None:
                yield location, "This is never taken, because the one above has no `when`. Put that one last."
        if node.next and all(way.when for way in node.next):
            yield location, "Nothing says where to go when no `when` holds. End the list with a `to` that has none."


def dead_nodes(graph: Graph) -> Findings:
    reached = {place.node for place in graph.reach([graph.start])}
    for name in graph.definition.nodes:
        if name not in reached:
            yield ("nodes", name), f"No path reaches `{name}`. Name it in another node's `next`, or remove it."
        elif not any(map(graph.is_end, graph.reach([Place(name, 0)]))):
            yield ("nodes", name), f"No path from `{name}` ever ends. Lead it to a node that has no `next`."


def unconfirmed_writes(graph: Graph) -> Findings:
    def unconfirmed(places: list[Place]) -> set[Place]:
        return set(graph.reach(places, lambda place: isinstance(graph.steps[place], Confirm)))

    questions = [place for place, step in graph.steps.items() if step.asks and not isinstance(step, Confirm)]
    side_exits = [
        each for place, step in graph.steps.items() if not isinstance(step, Leave) for each in graph.exits(place)
    ]
    exposed = unconfirmed([graph.start, *questions, *side_exits])
    for place, step in graph.steps.items():
        if not (isinstance(step, Call) and step.needs_yes):
            continue
        if place in exposed:
            cause = f"`{step.call}` is a write, and a path reaches it without a yes to the last question"
        elif place in unconfirmed(graph.following(place)):
            cause = f"`{step.call}` is a write, and a loop repeats it on one yes"
        else:
            continue
        advice = "Put a `confirm` before it, or mark it `effect: read` or `needs_confirmation: false`"
        yield locate(graph, place), f"{cause}. {advice}."
