"""Following a graph from the current step, up to the first thing that only the outside can give."""

from collections.abc import Callable
from typing import Any

from handrail.dialogue import calls, questions, runs, trail, undoing, validation
from handrail.dialogue.events import Judge, Perform
from handrail.dialogue.questions import Asked
from handrail.dialogue.scene import Scene
from handrail.dialogue.variables import slot
from handrail.graphs.expressions import ExpressionError, evaluate
from handrail.graphs.schema import Assign, Call, Check, Choose, Collect, Confirm, Handover, Leave, RunGraph, Say, Step

MOST_STEPS = 2000

Stop = Perform | Judge | Asked


def walk(scene: Scene) -> Stop | None:
    """None when the conversation has ended."""
    conversation = scene.conversation
    while not conversation.end_reason:
        scene.underway.steps += 1
        if scene.underway.steps > MOST_STEPS:
            raise ExpressionError(f"a loop ran {MOST_STEPS} steps without asking anything")
        is_in_doubt = conversation.waiting_for_person in ("unknown_outcome", "undo_failed")
        if conversation.undoing and not conversation.pending and not is_in_doubt:
            return calls.send_next_undo(scene)
        if conversation.waiting_for_person:
            return questions.ask_to_wait(scene)
        if conversation.farewell:
            runs.say_farewell(scene)
        elif scene.underway.aside:
            return Asked(*scene.underway.aside)
        elif not conversation.runs:
            return questions.ask_intent(scene)
        elif judge := validation.check_fields(scene):
            return judge
        elif not conversation.waiting_for_person and not (scene.run.rewound and undoing.undo_strays(scene)):
            step = scene.graph.steps[scene.run.place]
            # A yes lasts until the next question, even one that already has its answer.
            conversation.covered &= not step.asks
            if _has_more_to_do(scene, step) and (stop := _STEPS[type(step)](scene, step)):
                return stop
    return None


def _has_more_to_do(scene: Scene, step: Step) -> bool:
    """For a step with `for_each`, turns to the first item that it has not done, or finishes the step."""
    if not step.repeats_for:
        return True
    run = scene.run
    items = scene.variables.items(step.repeats_for)
    here = [each for each in run.rewound if (each.place, each.visit) == (run.place, run.visit) and each.item]
    if removed := [each for each in here if each.item not in items and each.can_be_undone]:
        undoing.undo(scene, removed)
        return False
    done = {each.item for each in run.trail if (each.place, each.visit) == (run.place, run.visit)}
    run.item = next((key for key in items if key not in done), "")
    if not run.item:
        trail.finish(scene)
    return bool(run.item)


def _collect(scene: Scene, step: Collect) -> Stop | None:
    run, fields = scene.run, scene.graph.fields
    slots = {name: slot(name, run.item) for name in step.collect}
    empty = [name for name, each in slots.items() if each not in run.values]
    asked = [name for name in slots if not fields[name].default or fields[name].optional or slots[name] in run.reopened]
    if missing := [name for name in empty if name in asked and slots[name] not in run.answered]:
        return questions.ask_fields(scene, step, missing, is_all=missing == asked)
    defaults: dict[str, Any] = {}
    for name in empty:
        if default := fields[name].default:
            value = default.evaluate(scene.variables.with_fields(defaults))
            defaults[name] = None if value is None else scene.graph.fitted(name, value)
            if value is not None and defaults[name] is None and name not in asked:
                run.reopened.append(slots[name])
                return None
    trail.finish(scene, defaults)
    return None


def _choose(scene: Scene, step: Choose) -> Stop | None:
    offers, chosen = scene.variables.offers(step), scene.variables.chosen(step.choose)
    if chosen and all(any(item == each for _, item in offers) for each in chosen):
        scene.mark_shown(questions.chosen_paths(scene, step.choose))
        trail.finish(scene)
    elif chosen:
        trail.ask_again(scene, [step.choose])
    elif offers:
        return questions.ask_choice(scene, step, [option for option, _ in offers])
    else:
        scene.say("no_options")
        sources = scene.graph.sources(step.source.reads)
        trail.ask_again(scene, [name for name in scene.run.answered if name in sources][-1:])
    return None


def _confirm(scene: Scene, step: Confirm) -> Stop | None:
    asked, before, underway = questions.ask_confirmation(scene, step), trail.earlier(scene), scene.underway
    basis = asked.question.basis
    if underway.yes == basis:
        underway.yes, scene.conversation.covered = None, True
        trail.finish(scene, basis=basis)
    elif step.declined and (underway.no == basis or (before and before.exit and before.basis == basis)):
        underway.no = None
        place = scene.run.place
        undoing.take_back_node(scene, step.declined)
        trail.leave(scene, step.declined, basis if scene.run.place == place else "", step.reads)
    elif before and not before.exit and (before.final or before.basis == basis):
        trail.reuse(scene, before)
    else:
        return asked
    return None


def _say(scene: Scene, step: Say) -> None:
    basis, before = scene.variables.digest_of(step.reads), trail.earlier(scene)
    if not before or before.basis != basis:
        scene.tell(step.say)
    else:
        scene.mark_shown(scene.variables.render(step.say).paths)
    trail.finish(scene, basis=basis)


def _assign(scene: Scene, step: Assign) -> None:
    values: dict[str, Any] = {}
    variables, before, basis = scene.variables, trail.earlier(scene), ""
    if not step.reads.isdisjoint(("today", "now")):
        # The clock having moved is no change to a write that used it.
        basis = variables.digest_of(step.reads)
        if before and before.basis == basis and any(each.write for each in scene.run.rewound):
            trail.reuse(scene, before)
            return
    for name, expression in step.values.items():
        values[name] = evaluate(expression, variables.plus(**values))
    trail.finish(scene, values, basis=basis)


def _hand_over(scene: Scene, step: Handover) -> None:
    if step.say:
        scene.tell(step.say)
    else:
        scene.say("person_stuck")
    scene.conversation.waiting_for_person = step.handover
    trail.finish(scene)


def _leave(scene: Scene, step: Leave) -> None:
    undoing.make_final(scene)
    variables = scene.variables
    if way := next((way for way in step.transitions if way.when is None or way.when.evaluate(variables)), None):
        trail.leave(scene, way.to)
    elif not undoing.undo_strays(scene, at_end=True):
        runs.complete(scene)


_STEPS: dict[type, Callable[[Scene, Any], Stop | None]] = {
    Collect: _collect,
    Call: calls.call,
    Choose: _choose,
    Confirm: _confirm,
    Say: _say,
    Assign: _assign,
    Handover: _hand_over,
    RunGraph: runs.call_graph,
    Check: validation.check_node,
    Leave: _leave,
}
