"""What a model is told about a message: the question, the task's fields, and only what the user gave or saw."""

from collections.abc import Sequence
from typing import Any

from handrail.dialogue.variables import Variables, visible_values
from handrail.fields import show_any
from handrail.fields.phrases import language_file
from handrail.graphs.graph import Graph
from handrail.llm.prompts import Prompt, build_prompt, clip, fitting, object_of, room_for
from handrail.understanding.situation import Situation

NONE = "none"
_LONGEST_LINE, _LONGEST_VALUE = 90, 40


def model_acts() -> dict[str, dict[str, Any]]:
    return language_file(__package__, "model_acts.yaml")  # type: ignore[no-any-return]


def reading_prompt(text: str, situation: Situation, tasks: Sequence[Graph], summary: str | None) -> Prompt:
    variables, question = situation.variables, situation.question
    fields = _fitting("fields", _field_lines(situation))
    task_lines = _fitting("tasks", {graph.name: graph.definition.description for graph in tasks})
    value = object_of(field=_one_of(list(fields) or [NONE]), words={"type": "string"}, value={"type": "string"})
    schema = object_of(
        values={"type": "array", "items": value, "maxItems": len(fields)},
        task=_one_of([NONE, *task_lines]),
        act=_one_of([NONE, *model_acts()]),
    )
    return build_prompt(
        "read_message",
        schema,
        message=text,
        question=question.text,
        today=today(variables) if variables else "",
        fields="\n".join(fields.values()),
        acts="\n".join(f"{act}: {about['means']}" for act, about in model_acts().items()),
        tasks="\n".join(task_lines.values()),
        known=known_values(variables) if variables else "",
        summary=summary or "",
    )


def today(variables: Variables) -> str:
    return f"{variables.now:%A %Y-%m-%d %H:%M}"


def known_values(variables: Variables) -> str:
    graph, day = variables.graph, variables.now.date()
    return "\n".join(
        f"{name}: {clip(str(value) if name in graph.fields else show_any(value, graph.locale, day), _LONGEST_VALUE)}"
        for name, value in visible_values(graph, variables.run).items()
    )


def _field_lines(situation: Situation) -> dict[str, str]:
    """Those that were asked for come first, then the empty ones, since a long list is cut from its end."""
    if not situation.variables:
        return {}
    graph, values = situation.variables.graph, situation.variables.run.values
    lines = {name: "an option's number (asked)" for name in situation.asked if name in graph.choices}
    settable = [name for name in graph.fields if name in graph.given - graph.secrets]
    for name in sorted(settable, key=lambda name: (name not in situation.asked, name in values)):
        field = graph.fields[name]
        kind = " | ".join(field.choices) or field.type
        lines[name] = f"{field.label}, {kind}{' (asked)' * (name in situation.asked)}"
    return lines


def _fitting(section: str, descriptions: dict[str, str]) -> dict[str, str]:
    lines = (f"{name}: {clip(description, _LONGEST_LINE)}" for name, description in descriptions.items())
    return dict(zip(descriptions, fitting(lines, room_for("read_message", section)), strict=False))


def _one_of(names: list[str]) -> dict[str, Any]:
    return {"type": "string", "enum": names}
