"""The questions that a conversation can stop at, with their wording."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from handrail.dialogue.conversation import Line, Option, Question
from handrail.dialogue.scene import Scene, digest, project
from handrail.fields.base import Doubt
from handrail.graphs.expressions import Path
from handrail.graphs.schema import Choose, Collect, Confirm


class Asked(NamedTuple):
    question: Question
    template: str


def _asked(kind: Any, lines: Sequence[Line], **details: Any) -> Asked:
    return Asked(
        Question(kind, text=join([line.text for line in lines]), **details), " ".join(line.template for line in lines)
    )


def join(texts: Sequence[str]) -> str:
    """Sentences run on; a text of several lines gets lines of its own."""
    joined = last = ""
    for text in filter(None, texts):
        joined += ("\n" if "\n" in last or "\n" in text else " ") * bool(joined) + text
        last = text
    return joined


def _numbered(options: Sequence[Option]) -> str:
    return "\n".join(f"{number}. {option.label}" for number, option in enumerate(options, 1))


def ask_intent(scene: Scene) -> Asked:
    return _asked("intent", [scene.line("ask_intent")])


def ask_which_graph(scene: Scene, names: Sequence[str], message: str) -> Asked:
    options = tuple(Option(name, scene.catalog.project.graphs[name].definition.description) for name in names)
    if len(options) == 1:
        line = scene.line("clarify_one", task=options[0].label.rstrip("."))
    else:
        line = scene.line("clarify", options=_numbered(options))
    return _asked("intent", [line], options=options, about=message)


def ask_fields(scene: Scene, step: Collect, missing: list[str]) -> Asked:
    if step.ask and len(missing) == len(step.collect):
        return _ask_for(scene, missing, scene.text(step.ask))
    return ask_field(scene, missing[0])


def ask_field(scene: Scene, name: str) -> Asked:
    field = scene.graph.fields[name]
    return _ask_for(scene, [name], scene.text(field.ask) if field.ask else scene.line("ask_field", label=field.label))


def _ask_for(scene: Scene, names: list[str], line: Line) -> Asked:
    fields, lines = [scene.graph.fields[name] for name in names], [line]
    choices = next((list(field.choices) for field in fields if field.choices), [])
    if choices and scene.conversation.misses and len(choices) <= 12:
        lines.append(scene.line("offer_choices", options=scene.either(choices)))
    if all(field.optional for field in fields):
        lines.append(scene.line("may_skip"))
    return _asked("fields", lines, fields=tuple(names), options=tuple(Option(choice, choice) for choice in choices))


def ask_which_value(scene: Scene, name: str, doubt: Doubt, candidates: Sequence[Any]) -> Asked:
    labels = [scene.variables.show(candidate, (name,)) for candidate in candidates]
    if len(labels) == 1:
        line = scene.line("value_unsure", value=labels[0], label=scene.graph.label(name))
    else:
        line = scene.line("value_ambiguous", options=scene.either(labels))
    options = tuple(Option(str(candidate), label) for candidate, label in zip(candidates, labels, strict=True))
    return _asked("fields", [line], fields=(name,), options=options, candidates=tuple(candidates))


def ask_choice(scene: Scene, step: Choose, options: Sequence[Option]) -> Asked:
    line = scene.text(step.ask) if step.ask else scene.line("ask_choice", label=scene.graph.label(step.choose))
    listed = Line(f"{line.text}\n{_numbered(options)}", line.template)
    return _asked("choice", [listed], fields=(step.choose,), options=tuple(options))


def ask_confirmation(scene: Scene, step: Confirm) -> Asked:
    graph, run, variables = scene.graph, scene.run, scene.variables
    rendered = variables.render(step.confirm)
    paths: list[Path] = [path for path in rendered.paths if path[0] in run.values]
    behind = graph.behind_writes(run.place)
    omitted = []
    for name in [*graph.fields, *graph.choices]:
        if name not in behind or name not in run.values or any(path[0] == name for path in paths):
            continue
        paths += chosen_paths(scene, name) if name in graph.choices else [(name,)]
        described = variables.describe(name)
        if name not in step.reads or not re.search(
            rf"(?<!\w){re.escape(described)}(?!\w)", rendered.text, re.IGNORECASE
        ):
            omitted.append(f"{graph.label(name)}: {described}")
    lines = [Line(rendered.text, step.confirm.source)]
    if omitted:
        lines.append(scene.line("confirm_also", values="; ".join(omitted)))
    scene.mark_shown(paths)
    basis = digest([run.number, run.place, run.visit, {name: run.values.get(name) for name in behind | step.reads}])
    return _asked("confirmation", lines, values=project(run.values, paths), basis=basis)


def chosen_paths(scene: Scene, name: str) -> list[Path]:
    """The parts of a chosen item that its label showed."""
    label = scene.variables.label(scene.graph.choices[name], scene.run.values[name])
    return [(name, *path[1:]) for path in label.paths if path[0] == "option"]


def ask_change(scene: Scene) -> Asked:
    names = tuple(name for name in [*scene.graph.fields, *scene.graph.choices] if name in scene.run.values)
    return _asked("change", [scene.line("ask_change")], fields=names)


def ask_retry(scene: Scene, line: str = "ask_retry") -> Asked:
    return _asked("retry", [scene.line(line)], reason=line)


def ask_to_wait(scene: Scene) -> Asked:
    return _asked("human", [], reason=scene.conversation.waiting_for_person)
