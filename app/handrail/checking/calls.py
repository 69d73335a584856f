"""A graph's calls against what the tool servers list."""

from collections.abc import Iterator
from typing import Any

from handrail.checking.arguments import Arguments
from handrail.checking.inference import Shapes, dead_paths, field_shape, result_shape, shape_of
from handrail.checking.listing import Listing
from handrail.checking.shapes import ANYTHING, Shape
from handrail.graphs.document import Location
from handrail.graphs.findings import Findings, locate
from handrail.graphs.graph import Graph, conditions
from handrail.graphs.schema import Call, Check, Choose, Collect, Invocation, Leave, Step
from handrail.graphs.variable_checks import leaves_of


def call_findings(graph: Graph, listing: Listing) -> Findings:
    variables = _variables(graph, listing)
    checks = [check for field in graph.fields.values() for check in field.checks]
    steps = [*graph.steps.values(), *checks]
    tested = graph.sources(name for step in steps if isinstance(step, Leave | Check) for name in conditions(step))
    for location, action, call in _invocations(graph):
        if fault := listing.fault(call.call):
            yield (*location, "call"), fault
        if tool := listing.tool(call.call):
            arguments = Arguments(tool, _seen_by(action, variables, listing), tested)
            yield from arguments.findings(call.arguments, (*location, "with"))
        if call.effect == "read" and listing.is_destructive(call.call):
            advice = "Remove `effect: read`, so that it waits for a yes and is never sent twice"
            yield (*location, "effect"), f"The server marks `{call.call}` as destructive. {advice}."
    for place, step in graph.steps.items():
        seen = _seen_by(step, variables, listing)
        for location, leaf in leaves_of(_expressions(step), locate(graph, place)):
            yield from ((location, message) for message in dead_paths(leaf, seen))
    yield from _tokens(graph, listing)


def _invocations(graph: Graph) -> Iterator[tuple[Location, Call, Invocation]]:
    for place, step in graph.steps.items():
        if isinstance(step, Call):
            yield locate(graph, place), step, step
            if step.undo:
                yield (*locate(graph, place), "undo"), step, step.undo


def _tokens(graph: Graph, listing: Listing) -> Findings:
    calls = [(server, call) for _, _, call in _invocations(graph) if (server := listing.server(call.call))]
    # Beside a server that knows the caller, a look-up in a public one is no mistake.
    is_known = any(server.takes_tokens for server, _ in calls)
    for server, call in calls if graph.definition.permissions else ():
        if not server.takes_tokens and not (is_known and call.effect == "read"):
            yield (
                ("permissions",),
                f"This graph needs permissions, but its server `{server.name}` gets no token, so it cannot tell who "
                'is calling. Add `"forwardToken": true` to its entry in mcp.json.',
            )


def _variables(graph: Graph, listing: Listing) -> Shapes:
    """Each variable can be whatever any step makes it."""
    known: dict[str, Shape] = {}
    for _ in range(3):  # From a result to a list, to the option chosen from it.
        found: dict[str, list[Shape]] = {name: [ANYTHING] for name in graph.definition.inputs}
        for step in graph.steps.values():
            for name in step.sets:
                found.setdefault(name, []).append(_made(name, step, graph, _seen_by(step, known, listing)))
        known = {name: Shape.either(shapes) for name, shapes in found.items()}
        known = {name: field_shape(field) for name, field in graph.fields.items()} | known
    return known


def _made(name: str, step: Step, graph: Graph, seen: Shapes) -> Shape:
    match step:
        case Collect(for_each=None) if name in graph.fields:
            return field_shape(graph.fields[name])
        case Call(for_each=None) if name in step.save:
            return shape_of(step.save[name], seen)
        case Choose():
            return shape_of(step.source, seen) if step.multiple else seen["option"]
    return ANYTHING


def _seen_by(step: Step, variables: Shapes, listing: Listing) -> Shapes:
    own = {}
    if isinstance(step, Choose):
        own["option"] = shape_of(step.source, variables).item()
    if isinstance(step, Call | Collect) and step.for_each:
        own["item"] = variables.get(step.for_each, ANYTHING).item()
    if isinstance(step, Call) and (tool := listing.tool(step.call)):
        own["result"] = result_shape(tool)
    return {**variables, **own}


def _expressions(step: Step) -> Any:
    if isinstance(step, Leave):
        return step.parts["when"]
    if isinstance(step, Call):
        return step.parts | {"save": step.save, "undo": {"with": step.undo and step.undo.arguments}}
    return step.parts
