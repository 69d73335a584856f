"""Mistakes in what expressions and texts read."""

import re
from collections.abc import Iterator
from typing import Any

from handrail.graphs.document import Location, suggest
from handrail.graphs.expressions import Expression, Text
from handrail.graphs.findings import Findings, locate
from handrail.graphs.graph import BUILT_IN_NAMES, Graph, Place
from handrail.graphs.schema import Assign, Call, Choose, Collect, Leave, RunGraph, Step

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


def exposed_secrets(graph: Graph) -> Findings:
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


def known_names(graph: Graph) -> frozenset[str]:
    return BUILT_IN_NAMES.union(graph.fields, graph.definition.inputs, *(step.sets for step in graph.steps.values()))


def leaves_of(part: Any, location: Location) -> Iterator[tuple[Location, Expression | Text]]:
    if isinstance(part, Expression | Text):
        yield location, part
    elif isinstance(part, dict | list):
        for key, item in part.items() if isinstance(part, dict) else enumerate(part):
            yield from leaves_of(item, (*location, key))


def _readings(part: Any, location: Location) -> Iterator[tuple[Location, str]]:
    return ((place, name) for place, leaf in leaves_of(part, location) for name in leaf.reads)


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


def single_braces(graph: Graph) -> Findings:
    known = known_names(graph) | {"option"}
    leaves = [leaf for place, step in graph.steps.items() for leaf in leaves_of(step.parts, locate(graph, place))]
    for location, leaf in [*leaves, *leaves_of(_field_parts(graph), ("fields",))]:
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


def unknown_variables(graph: Graph) -> Findings:
    known = known_names(graph)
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


def reads_too_early(graph: Graph) -> Findings:
    there_at_once = BUILT_IN_NAMES.union(graph.from_token, graph.definition.inputs, graph.definition.remember)
    settable = {name: _after_setting(graph, name) for name in known_names(graph) - there_at_once}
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
