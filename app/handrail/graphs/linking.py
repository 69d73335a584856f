"""How a project's graphs fit together: which runs which, and what they remember."""

from collections.abc import Iterator, Mapping

from handrail.graphs.document import Problem, suggest
from handrail.graphs.findings import Findings, locate
from handrail.graphs.graph import Graph, Place
from handrail.graphs.schema import RunGraph

Graphs = Mapping[str, Graph]


def family(graph: Graph, graphs: Graphs) -> dict[str, Graph]:
    """Every graph that this one runs, directly or not."""
    found: dict[str, Graph] = {}
    waiting = list(graph.called)
    while waiting:
        if (name := waiting.pop()) in graphs and name not in found:
            found[name] = graphs[name]
            waiting += graphs[name].called
    return found


def link_problems(graphs: Graphs) -> list[Problem]:
    problems = [graph.document.problem(*each) for graph in graphs.values() for each in _runs(graph, graphs)]
    if graphs and all(graph.definition.internal for graph in graphs.values()):
        first = next(iter(graphs.values()))
        problems.append(
            first.document.problem(["internal"], "Every graph is internal, so none can start. Add one that is not.")
        )
    return [*problems, *_memories(graphs)]


def _runs(graph: Graph, graphs: Graphs) -> Findings:
    for place, step in graph.steps.items():
        if isinstance(step, RunGraph) and step.run not in graphs:
            yield locate(graph, place), f"There is no graph `{step.run}`. {suggest(step.run, graphs)}"
        elif isinstance(step, RunGraph):
            yield from _run(graph, place, step, graphs)


def _run(graph: Graph, place: Place, step: RunGraph, graphs: Graphs) -> Findings:
    location, other = locate(graph, place), graphs[step.run]
    if other is graph or graph.name in family(other, graphs):
        yield location, f"`{other.name}` leads back to `{graph.name}`, and would never end. Use a loop in one graph."
    if missing := set(other.definition.permissions) - set(graph.definition.permissions):
        yield location, f"`{other.name}` needs {', '.join(sorted(missing))}. Add that to this graph's `permissions`."
    fields = {
        name
        for name in other.fields
        if name in other.given and not other.needs_asking(name) and name not in other.per_item
    }
    takes = fields.union(other.definition.inputs)
    for name in step.arguments.keys() - takes:
        yield (
            (*location, "with", name),
            f"`{other.name}` takes no `{name}`. {suggest(name, takes, 'List it under its `inputs`.')}",
        )
    for name in set(other.definition.inputs) - step.arguments.keys():
        yield location, f"`{other.name}` needs the input `{name}`. Add it under `with`."
    for variable, expression in step.save.items():
        for name in expression.keys_of("result") - set(other.definition.returns):
            advice = suggest(name, other.definition.returns, "List it under its `returns`.")
            yield (*location, "save", variable), f"`{other.name}` does not return `{name}`. {advice}"


def _memories(graphs: Graphs) -> Iterator[Problem]:
    """What a user typed in one graph must not pass in another for what a tool has established."""
    first: dict[str, Graph] = {}
    for graph in graphs.values():
        for index, name in enumerate(graph.definition.remember):
            other = first.setdefault(name, graph)
            if len({each.fields[name].type if name in each.fields else None for each in (graph, other)}) > 1:
                message = f"`{other.name}` remembers another kind of value as `{name}`. Rename one of them."
                yield graph.document.problem(["remember", index], message)
