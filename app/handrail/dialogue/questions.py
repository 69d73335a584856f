"""The questions that a conversation can stop at, with their wording."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from handrail.dialogue.conversation import Line, Option, Question
from handrail.dialogue.scene import Scene
from handrail.dialogue.variables import Variables, digest, name_in, plain_values, project
from handrail.fields.base import Doubt
from handrail.graphs.expressions import EACH, SOME, Path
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


def ask_fields(scene: Scene, step: Collect, missing: list[str], *, is_all: bool) -> Asked:
    if step.ask and is_all:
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
    return _asked(
        "fields",
        lines,
        fields=tuple(names),
        options=tuple(Option(choice, choice) for choice in choices),
        item=scene.run.item,
    )


def ask_which_value(scene: Scene, name: str, doubt: Doubt, candidates: Sequence[Any], item: str) -> Asked:
    labels = [scene.variables.show(candidate, (name, SOME)) for candidate in candidates]
    if len(labels) == 1:
        line = scene.line("value_unsure", value=labels[0], label=scene.graph.label(name))
    else:
        line = scene.line("value_ambiguous", options=scene.either(labels))
    options = tuple(Option(str(candidate), label) for candidate, label in zip(candidates, labels, strict=True))
    return _asked("fields", [line], fields=(name,), options=options, candidates=tuple(candidates), item=item)


def ask_choice(scene: Scene, step: Choose, options: Sequence[Option]) -> Asked:
    line = scene.text(step.ask) if step.ask else scene.line("ask_choice", label=scene.graph.label(step.choose))
    listed = Line(f"{line.text}\n{_numbered(options)}", line.template)
    several = [scene.line("may_choose_several")] * (step.multiple and len(options) > 1)
    return _asked("choice", [listed, *several], fields=(step.choose,), options=tuple(options))


def ask_confirmation(scene: Scene, step: Confirm) -> Asked:
    graph, run, variables = scene.graph, scene.run, scene.variables
    rendered, values = variables.render(step.confirm), plain_values(graph, run)
    paths: list[Path] = [path for path in rendered.paths if path[0] in values]
    behind = graph.behind_writes(run.place) - graph.secrets
    sources = step.reads | graph.sources(step.reads)
    omitted: list[tuple[str, str]] = []
    for name in [*graph.fields, *graph.choices]:
        is_shown = any(path[0] == name and SOME not in path for path in paths)
        if name in behind and name in values and name in graph.given and not is_shown:
            paths += chosen_paths(scene, name) if name in graph.choices else [(name,)]
            parts = Counter(_parts(scene, name))
            is_in_text = name in sources and all(_occurs(each, rendered.text) >= parts[each] for each in parts)
            # A bare number may stand in the text by chance.
            is_listed = name in step.reads and (name not in graph.per_item or "{% for" in step.confirm.source)
            is_in_text &= is_listed or not any(each.isdecimal() for each in parts)
            omitted += [] if is_in_text else _answers(variables, name)
    borrowed = dict.fromkeys(each for name, answers in run.borrowed.items() if name in behind for each in answers)
    omitted += [each for each in borrowed if not _occurs(each[1], rendered.text)]
    lines = [Line(rendered.text, step.confirm.source)]
    if omitted:
        lines.append(scene.line("confirm_also", values="; ".join(f"{label}: {value}" for label, value in omitted)))
    scene.mark_shown(paths)
    basis = digest([run.number, run.place, run.visit, variables.digest_of(behind | step.reads)])
    return _asked("confirmation", lines, values=project(values, paths) or {}, basis=basis)


def _answers(variables: Variables, name: str) -> Iterator[tuple[str, str]]:
    """The label and the wording of a value that the user gave, or of each item's."""
    label, listed = variables.graph.label(name), variables.graph.per_item.get(name)
    for each in filter(variables.run.values.__contains__, variables.slots(name)):
        item = listed and variables.name_item(listed, variables.of_slot(each).get("item"))
        yield f"{label} ({item})" if item else label, variables.describe(each)


def answers_behind(scene: Scene, names: Iterable[str]) -> tuple[tuple[str, str], ...]:
    """The user's answers that these variables come from, for a confirmation in another graph to show."""
    graph, sources = scene.graph, scene.graph.sources(names)
    own = [each for name in sorted(sources & graph.given - graph.secrets) for each in _answers(scene.variables, name)]
    return (*own, *(each for name in sorted(sources) for each in scene.run.borrowed.get(name, ())))


def _parts(scene: Scene, name: str) -> list[str]:
    """What a text must hold to have shown an answer. For an option, that is each value in its label."""
    variables = scene.variables
    paths = chosen_paths(scene, name) if name in scene.graph.choices and not scene.graph.is_multiple(name) else []
    if paths and isinstance(scene.run.values[name], dict) and all(len(path) == 2 for path in paths):
        return [variables.show(scene.run.values[name].get(path[1]), path) for path in paths]
    return [value for _, value in _answers(variables, name)]


def _occurs(value: str, text: str) -> int:
    return len(re.findall(rf"(?<!\w){re.escape(value)}(?!\w)", text, re.IGNORECASE))


def chosen_paths(scene: Scene, name: str) -> list[Path]:
    """The parts of a chosen item that its label showed."""
    step, variables = scene.graph.choices[name], scene.variables
    labels = [set(variables.label(step, item).paths) for item in variables.chosen(name)]
    return [
        (name, *(EACH,) * step.multiple, *path[1:])
        for path in sorted(set.intersection(*labels), key=str)
        if path[0] == "option"
    ]


def ask_change(scene: Scene) -> Asked:
    graph, given = scene.graph, set(map(name_in, scene.run.values)) & scene.graph.given - scene.graph.secrets
    return _asked(
        "change",
        [scene.line("ask_change")],
        fields=tuple(name for name in [*graph.fields, *graph.choices] if name in given),
    )


def ask_retry(scene: Scene, line: str = "ask_retry") -> Asked:
    return _asked("retry", [scene.line(line)], reason=line)


def ask_to_wait(scene: Scene) -> Asked:
    return _asked("human", [], reason=scene.conversation.waiting_for_person)
