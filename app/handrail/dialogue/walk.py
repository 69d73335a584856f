"""Following a graph from the current step, up to the first thing that only the outside can give."""

from collections.abc import Callable
from typing import Any

from handrail.dialogue import calls, questions, runs, trail
from handrail.dialogue.events import Judge, Note, Perform
from handrail.dialogue.questions import Asked
from handrail.dialogue.scene import Scene, digest
from handrail.graphs.expressions import ExpressionError
from handrail.graphs.graph import Place, conditions
from handrail.graphs.schema import Call, Check, Choose, Collect, Confirm, Leave, Say

MOST_STEPS = 2000

Stop = Perform | Judge | Asked


def walk(scene: Scene) -> Stop | None:
    """None when the conversation has ended."""
    conversation = scene.conversation
    while not conversation.end_reason:
        scene.underway.steps += 1
        if scene.underway.steps > MOST_STEPS:
            raise ExpressionError(f"a loop ran {MOST_STEPS} steps without asking anything")
        if conversation.undoing and not conversation.pending and conversation.waiting_for_person in (None, "requested"):
            return calls.send_next_undo(scene)
        if conversation.waiting_for_person:
            return questions.ask_to_wait(scene)
        if conversation.farewell:
            runs.say_farewell(scene)
        elif scene.underway.aside:
            return Asked(*scene.underway.aside)
        elif not conversation.runs:
            return questions.ask_intent(scene)
        elif judge := _check_fields(scene):
            return judge
        elif not conversation.waiting_for_person and not (scene.run.rewound and calls.undo_strays(scene)):
            step = scene.graph.steps[scene.run.place]
            # A yes lasts until the next question, even one that already has its answer.
            conversation.covered &= not step.asks
            if stop := _STEPS[type(step)](scene, step):
                return stop
    return None


def _collect(scene: Scene, step: Collect) -> Stop | None:
    run = scene.run
    if missing := [name for name in step.collect if name not in run.values and name not in run.answered]:
        return questions.ask_fields(scene, step, missing)
    trail.finish(scene)
    return None


def _choose(scene: Scene, step: Choose) -> Stop | None:
    offers = scene.variables.offers(step)
    chosen = scene.run.values.get(step.choose)
    if chosen is not None and any(item == chosen for _, item in offers):
        scene.mark_shown(questions.chosen_paths(scene, step.choose))
        trail.finish(scene)
    elif chosen is not None:
        _ask_again(scene, [step.choose])
    elif offers:
        return questions.ask_choice(scene, step, [option for option, _ in offers])
    else:
        scene.say("no_options")
        sources = scene.graph.sources(step.source.reads)
        _ask_again(scene, [name for name in scene.run.answered if name in sources][-1:])
    return None


def _confirm(scene: Scene, step: Confirm) -> Stop | None:
    asked, before = questions.ask_confirmation(scene, step), trail.earlier(scene)
    if scene.underway.yes == asked.question.basis:
        scene.underway.yes, scene.conversation.covered = None, True
        trail.finish(scene, basis=asked.question.basis)
    elif before and (before.final or before.basis == asked.question.basis):
        trail.reuse(scene, before)
    else:
        return asked
    return None


def _say(scene: Scene, step: Say) -> None:
    basis, before = digest({name: scene.run.values.get(name) for name in step.reads}), trail.earlier(scene)
    if not before or before.basis != basis:
        scene.tell(step.say)
    else:
        scene.mark_shown(scene.variables.render(step.say).paths)
    trail.finish(scene, basis=basis)


def _holds(scene: Scene, check: Check) -> bool | Judge:
    if check.rule is None:
        return bool(check.check and check.check.evaluate(scene.variables))
    rule = scene.variables.render(check.rule).text
    return scene.underway.verdicts.get(rule, Judge(rule))


def _check_node(scene: Scene, step: Check) -> Stop | None:
    before = trail.earlier(scene)
    basis = digest({name: scene.run.values.get(name) for name in conditions(step)})
    # A check that led to a standing write is not made again on the same values: the write may have changed its answer.
    settled = before and before.basis == basis and (step.rule or any(each.write for each in scene.run.rewound))
    if isinstance(holds := bool(settled) or _holds(scene, step), Judge):
        return holds
    scene.notes.append(Note("validate_node", scene.run.place.node, holds, None if holds else step.otherwise.source))
    if holds:
        trail.finish(scene, basis=basis)
    else:
        scene.tell(step.otherwise)
        given, read = scene.graph.given, conditions(step)
        _ask_again(scene, step.ask_again or sorted(read & given or scene.graph.sources(read) & given))
    return None


def _check_fields(scene: Scene) -> Judge | None:
    for name in scene.run.unchecked.copy():
        if not scene.conversation.waiting_for_person and (judge := _check_field(scene, name)):
            return judge
    return None


def _check_field(scene: Scene, name: str) -> Judge | None:
    """Make each check of a given field as soon as everything that it reads is there."""
    run = scene.run
    checks = scene.graph.fields[name].checks if name in run.values else []
    for index, check in enumerate(checks):
        if index in run.passed.get(name, ()) or not all(_is_there(scene, read) for read in conditions(check)):
            continue
        try:
            holds = _holds(scene, check)
        except ExpressionError:
            if all(read in run.values for read in conditions(check) & scene.graph.given):
                raise
            holds = True  # There is no comparing with a value that was skipped.
        if isinstance(holds, Judge):
            return holds
        scene.notes.append(Note("validate_field", run.place.node, holds, None if holds else check.otherwise.source))
        if not holds:
            scene.tell(check.otherwise)
            _ask_again(scene, check.ask_again or [name])
            return None
        run.passed[name] = (*run.passed.get(name, ()), index)
    if len(run.passed.get(name, ())) >= len(checks):
        run.unchecked.remove(name)
        run.passed.pop(name, None)
    return None


def _is_there(scene: Scene, name: str) -> bool:
    run = scene.run
    return (
        scene.variables.get(name) is not None
        or name in run.answered
        or any(name in each.replaced for each in run.trail)
    )


def _ask_again(scene: Scene, names: list[str]) -> None:
    answered = [name for name in names if name in scene.run.answered or name in scene.run.values]
    if not answered or not all(trail.change(scene, name, None) for name in answered):
        scene.hand_over("stuck")


def _leave(scene: Scene, step: Leave) -> None:
    run, variables = scene.run, scene.variables
    calls.make_final(scene)
    way = next((way for way in step.transitions if way.when is None or way.when.evaluate(variables)), None)
    if way is None:
        if not calls.undo_strays(scene, at_end=True):
            runs.complete(scene)
        return
    before = trail.earlier(scene)
    if not before or before.basis != way.to:
        scene.notes.append(Note("transition", run.place.node, detail=way.to))
    visits = sum(each.place == (way.to, 0) for each in run.trail) + (run.place == (way.to, 0))
    if before and before.basis == way.to:
        trail.reuse(scene, before)
    else:
        trail.finish(scene, dict.fromkeys(_asked_afresh(scene, way.to) if visits else ()), basis=way.to)
    run.answered = [name for name in run.answered if name in run.values or name not in run.trail[-1].replaced]
    run.place, run.visit = Place(way.to, 0), visits


def _asked_afresh(scene: Scene, node: str) -> list[str]:
    """A node that a loop comes back to asks its questions again."""
    return [name for step in scene.graph.definition.nodes[node].actions if step.asks for name in sorted(step.sets)]


_STEPS: dict[type, Callable[[Scene, Any], Stop | None]] = {
    Collect: _collect,
    Call: calls.call,
    Choose: _choose,
    Confirm: _confirm,
    Say: _say,
    Check: _check_node,
    Leave: _leave,
}
