"""Mistakes that the schema alone cannot see. Each check gives the place and says what to do."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from handrail.graphs.document import Location, Problem, suggest
from handrail.graphs.expressions import Expression, Text
from handrail.graphs.field_checks import field_findings
from handrail.graphs.graph import BUILT_IN_NAMES, Graph, Place, conditions
from handrail.graphs.schema import Assign, Call, Check, Choose, Collect, Confirm, Leave, RunGraph, Step
from handrail.graphs.wording import wording_findings

Findings = Iterator[tuple[Location, str]]

_SINGLE_BRACES = re.compile(r"(?<!\{)\$?\{ *((\w+)[\w.]*) *\}(?!\})")
_NOT_VARIABLES = {
    "result": "Only `save` sees it. Save what you need under a name, and use that name.",
    "option": "Only the `label` of a `choose` sees it. Elsewhere, use the name that follows `choose`.",
    "item": "Only a step with `for_each` sees it. In a text, loop with `{% for item in LIST %}`.",
    "error": "Only the `when` of an `on_error` sees it. A tool's own words are never said.",
    "outcome": "Only the `save` of a `run` sees it. Save it under a name, and use that name.",
    "null": "Write `none`.",
    "yes": "Write `true`.",
    "no": "Write `false`.",
    "len": "Write `value | length`.",
    "str": "Write `value | string`.",
    "int": "Write `value | int`.",
}


def find_problems(graph: Graph) -> list[Problem]:
    checks: list[Callable[[Graph], Findings]] = [
        _fields,
        _variable_names,
        _asked_names,
        _choices,
        _undos,
        _wording,
        _braces,
        _graph_keys,
        _items,
        _secret_uses,
    ]
    broken_ways = list(_ways(graph))
    # With a broken transition, the checks that follow paths would only echo it.
    checks += (
        [_unknown_variables] if broken_ways else [_unknown_variables, _paths, _order, _confirmations, _secret_paths]
    )
    findings = [*broken_ways, *(finding for check in checks for finding in check(graph))]
    return [graph.document.problem(location, message) for location, message in findings]


def locate(graph: Graph, place: Place) -> Location:
    node = graph.definition.nodes[place.node]
    if place.step < len(node.actions):
        return ("nodes", place.node, "actions", place.step)
    if place.step < len(node.steps) - 1:
        return ("nodes", place.node, "validate", place.step - len(node.actions))
    return ("nodes", place.node, "next")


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
        if location[0] == "nodes" and not check.ask_again and not sources & graph.given and sources <= _known(graph):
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
    variables = _known(graph) - BUILT_IN_NAMES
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


def _secret_uses(graph: Graph) -> Findings:
    allowed = {
        (*locate(graph, place), "with", key)
        for place, step in graph.steps.items()
        if isinstance(step, Call)
        for key, argument in step.arguments.items()
        if isinstance(argument, Expression) and argument.source in graph.secrets
    }
    for location, name in _all_readings(graph) if graph.secrets else ():
        if name in graph.secrets and tuple(location) not in allowed:
            yield location, f"`{name}` is secret, so it can only be a call's whole argument. Have a tool check it."


def _secret_paths(graph: Graph) -> Findings:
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


def _choices(graph: Graph) -> Findings:
    for place, step in graph.steps.items():
        if isinstance(step, Choose):
            last = graph.choices[step.choose]
            if (step.source.source, step.label.source) != (last.source.source, last.label.source):
                advice = "Give both the same `from` and `label`, or use two names"
                yield locate(graph, place), f"`{step.choose}` is also chosen further down, in another way. {advice}."


def _undos(graph: Graph) -> Findings:
    for place, step in graph.steps.items():
        if isinstance(step, Call) and step.undo and "read" in (step.effect, step.undo.effect):
            yield (*locate(graph, place), "undo"), "A read changes nothing. Remove `undo`, or `effect: read`."
        if isinstance(step, Call) and step.repeatable and (step.undo or step.effect == "read"):
            yield (
                (*locate(graph, place), "repeatable"),
                "Only a write without an `undo` is `repeatable`. Remove one of them.",
            )


def _ways(graph: Graph) -> Findings:
    nodes = graph.definition.nodes
    if graph.start.node not in nodes:
        yield ("start",), f"There is no node `{graph.start.node}`. {suggest(graph.start.node, nodes)}"
    for place, step in graph.steps.items():
        for label, node_name in () if isinstance(step, Leave) else step.exits:
            if node_name not in nodes:
                key = label if label in ("declined", "exhausted") else "on_error"
                yield (*locate(graph, place), key), f"There is no node `{node_name}`. {suggest(node_name, nodes)}"
    for name, node in nodes.items():
        for index, way in enumerate(node.next):
            location = ("nodes", name, "next", index)
            if way.to not in nodes:
                yield (*location, "to"), f"There is no node `{way.to}`. {suggest(way.to, nodes)}"
            if index and node.next[index - 1].when is None:
                yield location, "This is never taken, because the one above has no `when`. Put that one last."
        if node.next and all(way.when for way in node.next):
            yield location, "Nothing says where to go when no `when` holds. End the list with a `to` that has none."


def _paths(graph: Graph) -> Findings:
    reached = {place.node for place in graph.reach([graph.start])}
    for name in graph.definition.nodes:
        if name not in reached:
            yield ("nodes", name), f"No path reaches `{name}`. Name it in another node's `next`, or remove it."
        elif not any(map(graph.is_end, graph.reach([Place(name, 0)]))):
            yield ("nodes", name), f"No path from `{name}` ever ends. Lead it to a node that has no `next`."


def _known(graph: Graph) -> frozenset[str]:
    return BUILT_IN_NAMES.union(graph.fields, graph.definition.inputs, *(step.sets for step in graph.steps.values()))


def _leaves(part: Any, location: Location) -> Iterator[tuple[Location, Expression | Text]]:
    if isinstance(part, Expression | Text):
        yield location, part
    elif isinstance(part, dict | list):
        for key, item in part.items() if isinstance(part, dict) else enumerate(part):
            yield from _leaves(item, (*location, key))


def _readings(part: Any, location: Location) -> Iterator[tuple[Location, str]]:
    return ((place, name) for place, leaf in _leaves(part, location) for name in leaf.reads)


def _field_parts(graph: Graph) -> dict[str, Any]:
    return {
        name: {
            "ask": field.ask,
            "help": field.help,
            "default": field.default,
            "validate": [check.parts for check in field.checks],
        }
        for name, field in graph.fields.items()
    }


def _braces(graph: Graph) -> Findings:
    known = _known(graph) | {"option"}
    leaves = [leaf for place, step in graph.steps.items() for leaf in _leaves(step.parts, locate(graph, place))]
    for location, leaf in [*leaves, *_leaves(_field_parts(graph), ("fields",))]:
        for found in _SINGLE_BRACES.finditer(leaf.source) if isinstance(leaf, Text) else ():
            if found[2] in known:
                yield location, f"`{found[0]}` would be said as it is. Write `{{{{ {found[1]} }}}}`."


def _step_readings(graph: Graph, place: Place, step: Step) -> Iterator[tuple[Location, str]]:
    """Each variable that must have been set before this step."""
    if step.repeats_for:
        yield (*locate(graph, place), "for_each"), step.repeats_for
    yield from (each for each in _own_readings(graph, place, step) if each[1] != "item" or not step.repeats_for)


def _own_readings(graph: Graph, place: Place, step: Step) -> Iterator[tuple[Location, str]]:
    location = locate(graph, place)
    if isinstance(step, Leave):
        yield from _readings(step.parts["when"], location)
        return
    if isinstance(step, Assign):
        for index, (name, value) in enumerate(step.values.items()):
            above = list(step.values)[:index]
            yield from (each for each in _readings(value, (*location, "set", name)) if each[1] not in above)
        return
    if isinstance(step, RunGraph):
        yield from (each for each in _readings(step.save, (*location, "save")) if each[1] not in ("result", "outcome"))
    for key, part in step.parts.items():
        own = {"option"} if isinstance(step, Choose) and key == "label" else set()
        yield from (reading for reading in _readings(part, (*location, key)) if reading[1] not in own)
    if isinstance(step, Call):
        yield from (reading for reading in _readings(step.save, (*location, "save")) if reading[1] != "result")
        undo = _readings(step.undo.arguments if step.undo else None, (*location, "undo", "with"))
        yield from (reading for reading in undo if reading[1] not in step.sets)
        for index, handler in enumerate(step.on_error):
            yield from (
                each for each in _readings(handler.when, (*location, "on_error", index, "when")) if each[1] != "error"
            )
            yield from _readings(handler.say, (*location, "on_error", index, "say"))


def _all_readings(graph: Graph) -> Iterator[tuple[Location, str]]:
    for place, step in graph.steps.items():
        yield from _step_readings(graph, place, step)
    for location, name in _readings(_field_parts(graph), ("fields",)):
        if name != "item" or location[1] not in graph.per_item:
            yield location, name


def _unknown_variables(graph: Graph) -> Findings:
    known = _known(graph)
    for location, name in _all_readings(graph):
        if name not in known:
            advice = _NOT_VARIABLES.get(name) or suggest(
                name, known, "Declare it under `fields`, or `save` it from a call."
            )
            if name not in _NOT_VARIABLES and "with" in location:
                advice += f" For the text itself, write '\"{name}\"'."
            elif name not in _NOT_VARIABLES and any(name in field.choices for field in graph.fields.values()):
                advice = f"For the choice of that name, write '{name}' in quotes."
            yield location, f"`{name}` is not a variable. {advice}"


def _order(graph: Graph) -> Findings:
    there_at_once = BUILT_IN_NAMES.union(graph.from_token, graph.definition.inputs, graph.definition.remember)
    settable = {name: _after_setting(graph, name) for name in _known(graph) - there_at_once}
    for place in graph.reach([graph.start]):
        step = graph.steps[place]
        readings = list(_step_readings(graph, place, step))
        if isinstance(step, Collect):
            for index, name in enumerate(step.collect):
                asking = _readings(graph.fields[name].ask if name in graph.fields else None, ("fields", name, "ask"))
                readings += [reading for reading in asking if reading[1] not in step.collect[:index]]
        for location, name in readings:
            optional = name in graph.fields and graph.fields[name].optional
            if name in settable and place not in settable[name] and not optional:
                advice = "Collect it first" if name in graph.fields else "Move the step that sets it before this one"
                yield location, f"`{name}` is read here, but no path sets it before. {advice}."


def _after_setting(graph: Graph, name: str) -> set[Place]:
    setters = [place for place, step in graph.steps.items() if name in step.sets]
    return set(graph.reach(after for place in setters for after in graph.following(place)))


def _confirmations(graph: Graph) -> Findings:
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
