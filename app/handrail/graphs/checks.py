"""Mistakes that the schema alone cannot see. Each check gives the place and says what to do."""

from collections.abc import Callable, Iterator

from handrail.graphs.document import Location, Problem, suggest
from handrail.graphs.field_checks import field_findings
from handrail.graphs.findings import Findings, locate
from handrail.graphs.graph import BUILT_IN_NAMES, Graph, conditions
from handrail.graphs.path_checks import broken_ways, dead_nodes, outlived_secrets, single_tries, unconfirmed_writes
from handrail.graphs.schema import Assign, Call, Check, Choose, Collect, Handover
from handrail.graphs.variable_checks import (
    exposed_secrets,
    known_names,
    reads_too_early,
    single_braces,
    unknown_variables,
)
from handrail.graphs.wording import wording_findings


def find_problems(graph: Graph) -> list[Problem]:
    checks: list[Callable[[Graph], Findings]] = [
        _fields,
        _variable_names,
        _asked_names,
        _choices,
        _undos,
        _handovers,
        _wording,
        single_braces,
        _graph_keys,
        _items,
        exposed_secrets,
    ]
    broken = list(broken_ways(graph))
    # With a broken transition, the checks that follow paths would only echo it.
    checks += (
        [unknown_variables]
        if broken
        else [unknown_variables, dead_nodes, reads_too_early, unconfirmed_writes, outlived_secrets, single_tries]
    )
    findings = [*broken, *(finding for check in checks for finding in check(graph))]
    return [graph.document.problem(location, message) for location, message in findings]


def _wording(graph: Graph) -> Findings:
    return ((("wording", key), message) for key, message in wording_findings(graph.definition.wording))


def _fields(graph: Graph) -> Findings:
    for name, field in graph.fields.items():
        if field.type not in graph.field_types:
            yield (
                ("fields", name, "type"),
                f"`{field.type}` is not a field type. {suggest(field.type, graph.field_types)}",
            )
        elif field.type == "choice" and not field.choices:
            yield ("fields", name), f"`{name}` is a choice with nothing to choose from. Add `choices`."
        yield from (((("fields", name, key)), message) for key, message in field_findings(field))


def _variable_names(graph: Graph) -> Findings:
    reserved = BUILT_IN_NAMES | {"result", "option", "days", "range"} | ({"item"} if graph.per_item else set())
    for name in reserved.intersection(graph.fields):
        yield ("fields", name), f"`{name}` is a built-in name. Rename the field."
    for place, step in graph.steps.items():
        for name in () if isinstance(step, Collect) else step.sets:
            location = (*locate(graph, place), "set" if isinstance(step, Assign) else "save", name)
            if name in reserved:
                yield location, f"`{name}` is a built-in name. Use another."
            elif name in graph.fields or (name in graph.given and not isinstance(step, Choose)):
                yield location, f"`{name}` is already a value that the user gives. Use another name here."


def _all_checks(graph: Graph) -> Iterator[tuple[Location, Check]]:
    for name, field in graph.fields.items():
        yield from ((("fields", name, "validate", index), check) for index, check in enumerate(field.checks))
    yield from ((locate(graph, place), step) for place, step in graph.steps.items() if isinstance(step, Check))


def _asked_names(graph: Graph) -> Findings:
    for place, step in graph.steps.items():
        for index, name in enumerate(step.collect if isinstance(step, Collect) else ()):
            if name not in graph.fields:
                advice = suggest(name, graph.fields, "Declare it under `fields`.")
                yield (*locate(graph, place), "collect", index), f"`{name}` is not a field. {advice}"
            elif name in graph.from_token:
                yield (
                    (*locate(graph, place), "collect", index),
                    f"The token fills `{name}`, so it is never asked. Remove it here.",
                )
        for index, handler in enumerate(step.on_error if isinstance(step, Call) else ()):
            yield from _unaskable(graph, (*locate(graph, place), "on_error", index), handler.ask_again)
    for location, check in _all_checks(graph):
        yield from _unaskable(graph, location, check.ask_again)
        if check.exhausted and not (check.attempts and location[0] == "nodes"):
            yield (
                (*location, "exhausted"),
                "Only a node's check with `attempts` can be `exhausted`. Add them, or move the check.",
            )
        sources = graph.sources(conditions(check))
        if (
            location[0] == "nodes"
            and not check.ask_again
            and not sources & graph.given
            and sources <= known_names(graph)
        ):
            yield (
                location,
                "When this check fails, there is nothing to ask again. Add `ask_again`, or branch with `next`.",
            )


def _unaskable(graph: Graph, location: Location, names: list[str]) -> Findings:
    for name in set(names) - graph.given:
        advice = suggest(name, graph.given, "Name a field or a choice.")
        yield (*location, "ask_again"), f"`{name}` is nothing that the user can be asked for. {advice}"


def _graph_keys(graph: Graph) -> Findings:
    definition = graph.definition
    if not definition.examples and not definition.internal:
        yield ("examples",), "`examples` is missing or empty. List a few ways in which people ask for this task."
    variables = known_names(graph) - BUILT_IN_NAMES
    for key, names in (("returns", definition.returns), ("remember", definition.remember)):
        for index, name in enumerate(names):
            if name not in variables:
                yield (
                    (key, index),
                    f"`{name}` is not a variable. {suggest(name, variables, 'Name one that this graph sets.')}",
                )
            elif name in graph.secrets:
                yield (key, index), f"`{name}` is secret, so it is not kept. Name what the tool answered instead."
            elif key == "remember" and (name in graph.per_item or name in graph.choices or name in graph.from_token):
                yield (
                    (key, index),
                    f"`{name}` belongs to one task and cannot be remembered. `set` a copy, and name that.",
                )
    if definition.inputs and not definition.internal:
        yield ("inputs",), "A user who starts this graph gives no `inputs`. Add `internal: true`, or make them fields."
    for name, node in definition.nodes.items():
        if node.outcome and node.next:
            yield ("nodes", name, "outcome"), "Only a node without `next` has an `outcome`. Move it to the last node."


def _items(graph: Graph) -> Findings:
    for place, step in graph.steps.items():
        listed = step.repeats_for
        if listed in graph.per_item or (listed in graph.given and not graph.is_multiple(listed)):
            yield (
                (*locate(graph, place), "for_each"),
                f"`{listed}` is not a list. Name one, such as a choice with `multiple: true`.",
            )
        for name in step.sets:
            if graph.per_item.get(name) != listed:
                advice = "Give both steps the same `for_each`, or use two names"
                yield locate(graph, place), f"`{name}` is also set for each item of `{graph.per_item[name]}`. {advice}."
            elif listed and name in graph.secrets:
                yield locate(graph, place), f"`{name}` is secret, so it cannot wait for other items. Remove `for_each`."


def _choices(graph: Graph) -> Findings:
    for place, step in graph.steps.items():
        if isinstance(step, Choose):
            last = graph.choices[step.choose]
            if (step.source.source, step.label.source) != (last.source.source, last.label.source):
                advice = "Give both the same `from` and `label`, or use two names"
                yield locate(graph, place), f"`{step.choose}` is also chosen further down, in another way. {advice}."


def _handovers(graph: Graph) -> Findings:
    for place, step in graph.steps.items():
        if isinstance(step, Handover) and step.handover in ("requested", "unknown_outcome", "undo_failed"):
            yield (*locate(graph, place), "handover"), f"`{step.handover}` is a built-in reason. Name your own."


def _undos(graph: Graph) -> Findings:
    for place, step in graph.steps.items():
        if isinstance(step, Call) and step.undo and "read" in (step.effect, step.undo.effect):
            yield (*locate(graph, place), "undo"), "A read changes nothing. Remove `undo`, or `effect: read`."
        if isinstance(step, Call) and step.repeatable and (step.undo or step.effect == "read"):
            yield (
                (*locate(graph, place), "repeatable"),
                "Only a write without an `undo` is `repeatable`. Remove one of them.",
            )
