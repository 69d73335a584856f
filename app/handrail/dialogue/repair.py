"""What each command does to a conversation. These are the repairs that no author has to write."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from handrail.dialogue import calls, questions, runs, trail
from handrail.dialogue.commands import (
    Act,
    Change,
    Clarify,
    Command,
    End,
    Feeling,
    Pick,
    SetAside,
    SetValue,
    Signal,
    Start,
    Unclear,
)
from handrail.dialogue.conversation import Line, Question
from handrail.dialogue.scene import Scene
from handrail.dialogue.variables import name_in, slot
from handrail.graphs.schema import Call, Confirm

_MISSES = frozenset({"not_understood", "conditional_yes"})
_PAUSES = (Signal("hold_on"), Signal("repeat"))
_REPEATED = "(repeated)"
_MOST_TASKS_LISTED = 8


def apply(scene: Scene, commands: Sequence[Command]) -> None:
    conversation = scene.conversation
    if conversation.waiting_for_person and not _takes_back_request(scene, commands):
        scene.say("person_waiting")
        return
    conversation.waiting_for_person = None
    missed = any(isinstance(each, Unclear) or (isinstance(each, Signal) and each.act in _MISSES) for each in commands)
    if missed:
        conversation.misses += 1
    elif any(isinstance(each, Start | SetValue | SetAside | Pick | Change) for each in commands):
        conversation.misses = 0
    ordered = _in_order(scene, commands)
    asking = conversation.runs[-1] if conversation.runs else None
    for index, command in enumerate(ordered):
        if (
            isinstance(command, SetValue)
            and conversation.runs
            and scene.run is not asking
            and scene.graph.needs_asking(command.name)
        ):
            continue
        if not conversation.end_reason and not (isinstance(command, Signal) and command in ordered[:index]):
            _apply(scene, command)
    if any(each in _PAUSES for each in commands) and not any(map(_moves_on, commands)):
        _stay_at_question(scene)


def _moves_on(command: Command) -> bool:
    return command not in _PAUSES and command != Signal("thanks") and not isinstance(command, Feeling)


def _in_order(scene: Scene, commands: Sequence[Command]) -> list[Command]:
    """First what refers to the question or to a loop's latest round, since any other change may rewind past them."""
    stays = scene.conversation.runs and not any(isinstance(each, Start) for each in commands)
    looped = {name for each in scene.run.trail for name in each.replaced} if stays else set()

    def precedence(command: Command) -> int:
        if command == Signal("yes"):
            return 0  # So that anything else in the message can void it.
        if command == Signal("no") or isinstance(command, Pick):
            return 1
        return 2 if isinstance(command, SetValue | Change | Unclear) and command.name in looped else 3

    return sorted(commands, key=precedence)


def _takes_back_request(scene: Scene, commands: Sequence[Command]) -> bool:
    """Someone who asked for a person may carry on after all. A write in doubt waits for the person."""
    carries_on = (Signal("go_on"), Signal("cancel"), Signal("restart"))
    return scene.conversation.waiting_for_person == "requested" and any(each in carries_on for each in commands)


def _apply(scene: Scene, command: Command) -> None:
    match command:
        case Start():
            runs.start(scene, command)
        case SetAside():
            runs.set_aside(scene, command)
        case Clarify(graphs=names):
            scene.underway.aside = questions.ask_which_graph(scene, names, command.message)
        case Feeling(mood=mood):
            scene.underway.lines.insert(0, scene.line(mood))
        case End(reason=reason):
            scene.say(f"ended_{reason}")
            scene.conversation.end_reason = reason
        case Signal(act=act) if act in _ACTS:
            _ACTS[act](scene)
        case Signal(act=act):
            scene.say(_LINES.get(act, act))
        case _ if scene.conversation.runs and command.name in scene.graph.given:
            _give(scene, command)


def _give(scene: Scene, command: SetValue | Pick | Unclear | Change) -> None:
    name, graph, question = command.name, scene.graph, _question(scene)
    is_asked = question.kind == "fields" and name in question.fields
    item = (getattr(command, "item", "") or question.item * is_asked) if name in graph.per_item else ""
    # Where no item is named or asked about, the command is for all of them.
    slots = (
        [slot(name, key) for key in ([item] if item else scene.variables.items(graph.per_item[name]))]
        if name in graph.per_item
        else [name]
    )
    match command:
        case SetValue() | Unclear() if graph.needs_asking(name) and not is_asked:
            scene.void_yes()
            # Consent can be withdrawn at any time.
            for each in slots if command == SetValue(name, False) else ():
                if scene.run.values.get(each):
                    _set(scene, each, None)
        case SetValue() if name in graph.fields:
            for each in slots:
                replaces = each in scene.run.values
                if _set(scene, each, command.value) and (command.guessed or replaces) and name not in graph.secrets:
                    scene.underway.corrected.append(each)
        case Pick() if name in graph.choices:
            wanted = set(command.option.split(","))
            items = [item for option, item in scene.variables.offers(graph.choices[name]) if option.value in wanted]
            if len(items) == len(wanted) and (len(items) == 1 or graph.is_multiple(name)):
                _set(scene, name, items if graph.is_multiple(name) else items[0])
                scene.underway.picked.append(name)
            else:
                scene.void_yes()
                scene.say("not_offered")
        case Unclear(candidates=candidates) if candidates:
            scene.void_yes()
            scene.underway.aside = questions.ask_which_value(scene, name, command.doubt, candidates, item)
        case Unclear():
            scene.void_yes()
            scene.say("not_offered" if name in graph.choices else f"value_{command.doubt}", label=graph.label(name))
            for each in slots:
                _set(scene, each, None)
        case Change():
            scene.void_yes()
            for each in slots:
                _set(scene, each, None)


def _set(scene: Scene, name: str, value: object) -> bool:
    """Whether the value changed."""
    run = scene.run
    if run.values.get(name) == value and (value is not None or name not in run.answered):
        if (
            value is not None
            and name not in run.answered
            and getattr(scene.graph.fields.get(name_in(name)), "default", None)
        ):
            trail.change(scene, name, value)  # It is now the user's own, and no later default replaces it.
        return False
    if changed := trail.change(scene, name, value):
        scene.underway.aside = None if _is_asking(scene, "change") else scene.underway.aside
    else:
        _decline(scene)
    return changed


def _is_asking(scene: Scene, kind: str) -> bool:
    return bool(scene.underway.aside and scene.underway.aside[0].kind == kind)


def _decline(scene: Scene) -> None:
    scene.say("change_declined")
    scene.void_yes()
    scene.underway.offer = "offer_person"


def _question(scene: Scene) -> Question:
    return scene.conversation.question or Question("intent")


def _yes(scene: Scene) -> None:
    if _question(scene).kind == "confirmation":
        scene.underway.yes = _question(scene).basis


def _no(scene: Scene) -> None:
    scene.void_yes()
    step = scene.graph.steps[scene.run.place] if scene.conversation.runs else None
    match _question(scene).kind:
        case "confirmation" if isinstance(step, Confirm) and step.declined:
            scene.underway.no = _question(scene).basis
        case "confirmation" if scene.conversation.runs and scene.graph.given.intersection(
            map(name_in, scene.run.values)
        ):
            scene.underway.aside = questions.ask_change(scene)
        case "retry" if scene.conversation.runs:
            scene.underway.aside = questions.ask_change(scene)
            scene.underway.offer = "offer_cancel"
        case "confirmation" | "change" | "choice":
            scene.underway.offer = "offer_cancel"
        case _:
            scene.say("acknowledged")


def _hold_on(scene: Scene) -> None:
    scene.say("hold_on")
    scene.underway.quiet = True
    scene.underway.yes = None
    if _question(scene).kind == "retry" and scene.conversation.runs:
        _stay_at_question(scene)


def _stay_at_question(scene: Scene) -> None:
    """Walking on comes back to the graph's own question by itself, but not to one that was asked in its place."""
    question = _question(scene)
    if question.kind in ("change", "retry") or question.candidates or (question.kind == "intent" and question.options):
        scene.underway.aside = question, _REPEATED


def _conditional_yes(scene: Scene) -> None:
    scene.void_yes()
    scene.say("need_plain_yes")


def _restart(scene: Scene) -> None:
    if scene.conversation.runs and runs.has_lasting_write(scene):
        _decline(scene)
        return
    if scene.conversation.runs:
        runs.restart(scene)
    else:
        scene.conversation.memory = {}
    scene.say("restarted")


def _go_back(scene: Scene) -> None:
    scene.void_yes()
    if scene.conversation.runs and scene.run.answered:
        passed = {name for each in scene.run.trail for name in scene.graph.steps[each.place].sets}
        passed |= scene.graph.steps[scene.run.place].sets
        if answers := [name for name in scene.run.answered if name_in(name) in passed]:
            _set(scene, answers[-1], None)
            return
    scene.say("nothing_to_go_back_to")


def _asked_fields(scene: Scene) -> list[str]:
    asking = _question(scene).kind == "fields" and scene.conversation.runs
    return [name for name in _question(scene).fields if name in scene.graph.fields] if asking else []


def _skip(scene: Scene) -> None:
    asked = [slot(name, _question(scene).item) for name in _asked_fields(scene)]
    fields = [(each, scene.graph.fields[name_in(each)]) for each in asked if each not in scene.run.values]
    if optional := [each for each, field in fields if field.optional or field.default]:
        scene.run.answered += [name for name in optional if name not in scene.run.answered]
    else:
        scene.say("cannot_skip")
        scene.conversation.misses += 1


def _last_repeatable(scene: Scene) -> tuple[int, Call] | None:
    """The repeatable write, such as sending a code, that the pending question follows."""
    footprints = scene.run.trail if scene.conversation.runs and _question(scene).kind == "fields" else []
    for index in reversed(range(len(footprints))):
        step = scene.graph.steps[footprints[index].place]
        if isinstance(step, Call) and step.repeatable:
            return index, step
        if step.asks or footprints[index].write:
            break
    return None


def _resend(scene: Scene) -> None:
    if not (found := _last_repeatable(scene)):
        _repeat(scene)
    elif calls.repeats_left(scene, scene.run.trail[found[0]].place, found[1]) < 1:
        scene.say("cannot_resend")
        scene.underway.offer = "offer_person"
    else:
        trail.rewind(scene, found[0])
        scene.run.rewound[0] = replace(scene.run.rewound[0], stale=True)
        scene.say("resent")


def _repeat(scene: Scene) -> None:
    if content := scene.conversation.last_content:
        scene.underway.lines.append(Line(content, _REPEATED))
        scene.underway.content.append(content)


def _why(scene: Scene) -> None:
    helps = [text for name in _asked_fields(scene) if (text := scene.graph.fields[name].help)]
    for text in helps:
        scene.tell(text)
    if not scene.conversation.runs:
        _capabilities(scene)
    elif _question(scene).kind == "confirmation":
        scene.say("why_confirm")
    elif not helps:
        scene.say("why", task=scene.task_description)


def _capabilities(scene: Scene) -> None:
    held = set(scene.underway.moment.permissions)
    graphs = [graph.definition for graph in scene.catalog.project.startable.values()]
    tasks = [graph.description for graph in graphs if held.issuperset(graph.permissions)]
    scene.say("capabilities", tasks="\n".join(f"- {task}" for task in tasks[:_MOST_TASKS_LISTED]))


def _off_topic(scene: Scene) -> None:
    scene.conversation.strikes += 1
    scene.say("off_topic_warning")


_ACTS: dict[Act, Callable[[Scene], None]] = {
    "yes": _yes,
    "no": _no,
    "conditional_yes": _conditional_yes,
    "cancel": runs.cancel,
    "restart": _restart,
    "go_back": _go_back,
    "go_on": lambda scene: None,
    "resend": _resend,
    "skip": _skip,
    "repeat": _repeat,
    "hold_on": _hold_on,
    "why": _why,
    "capabilities": _capabilities,
    "person": lambda scene: scene.hand_over("requested"),
    "off_topic": _off_topic,
}
_LINES: dict[Act, str] = {"question": "cannot_answer", "stale": "stale_answer"}
