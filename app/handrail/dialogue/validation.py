"""A node's checks and a field's, and what follows when one fails."""

from handrail.dialogue import trail
from handrail.dialogue.events import Judge, Note
from handrail.dialogue.scene import Scene
from handrail.dialogue.variables import Variables, name_in
from handrail.graphs.expressions import ExpressionError
from handrail.graphs.graph import Place, conditions
from handrail.graphs.schema import Check


def _holds(scene: Scene, check: Check, variables: Variables) -> bool | Judge:
    if check.rule is None:
        return bool(check.check and check.check.evaluate(variables))
    rule = variables.render(check.rule).text
    return scene.underway.verdicts.get(rule, Judge(rule))


def _is_exhausted(scene: Scene, check: Check, where: str, *, failed_now: bool = False) -> bool:
    """Failures are counted for the session, so no rewind or fresh start takes one back."""
    if not check.attempts:
        return False
    counts, key = scene.conversation.counts, f"{scene.graph.name} {where}"
    if failed_now:
        counts[key] = counts.get(key, 0) + 1
    return counts.get(key, 0) >= check.attempts


def skip_to_exhausted_check(scene: Scene) -> bool:
    """Once a node's tries are used up its calls are not made, or guesses could go on."""
    run, steps = scene.run, scene.graph.definition.nodes[scene.run.place.node].steps
    for index in range(run.place.step, len(steps)):
        if isinstance(step := steps[index], Check) and _is_exhausted(scene, step, f"{run.place.node} {index}"):
            run.place, run.item = Place(run.place.node, index), ""
            return True
    return False


def check_node(scene: Scene, step: Check) -> Judge | None:
    run, before, where = scene.run, trail.earlier(scene), "{} {}".format(*scene.run.place)
    basis = scene.variables.digest_of(conditions(step))
    if not _is_exhausted(scene, step, where):
        # A check that led to a standing write is not made again as it was: the write may have changed its answer.
        settled = before and before.basis == basis and (step.rule or any(each.write for each in run.rewound))
        if isinstance(holds := bool(settled) or _holds(scene, step, scene.variables), Judge):
            return holds
        scene.notes.append(Note("validate_node", run.place.node, holds, None if holds else step.otherwise.source))
        if holds:
            trail.finish(scene, basis=basis)
            return None
        if not _is_exhausted(scene, step, where, failed_now=True):
            scene.tell(step.otherwise)
            given, read = scene.graph.given, conditions(step)
            sources = scene.graph.sources(read)
            trail.ask_again(
                scene, step.ask_again or sorted(read & given or sources & scene.graph.secrets or sources & given)
            )
            return None
    if step.exhausted:
        trail.leave(scene, step.exhausted)
    else:
        scene.hand_over("attempts")
    return None


def check_fields(scene: Scene) -> Judge | None:
    for slot in scene.run.unchecked.copy():
        if not scene.conversation.waiting_for_person and (judge := _check_field(scene, slot)):
            return judge
    return None


def _check_field(scene: Scene, slot: str) -> Judge | None:
    """Make each check of a given field as soon as everything that it reads is there."""
    run, variables, name = scene.run, scene.variables.of_slot(slot), name_in(slot)
    if "#" in slot and slot in run.values and variables.get("item") is None:
        return None  # Its item may come back, and it is checked then.
    checks = scene.graph.fields[name].checks if slot in run.values else []
    for index, check in enumerate(checks):
        read = [each for needed in conditions(check) for each in variables.slots(needed)]
        if index in run.passed.get(slot, ()) or not all(_is_there(scene, variables, each) for each in read):
            continue
        try:
            holds = not _is_exhausted(scene, check, f"{name} {index}") and _holds(scene, check, variables)
        except ExpressionError:
            if all(each in run.values for each in read if name_in(each) in scene.graph.given):
                raise
            holds = True  # There is no comparing with a value that was skipped.
        if isinstance(holds, Judge):
            return holds
        scene.notes.append(Note("validate_field", run.place.node, holds, None if holds else check.otherwise.source))
        if holds:
            run.passed[slot] = (*run.passed.get(slot, ()), index)
            continue
        if _is_exhausted(scene, check, f"{name} {index}", failed_now=True):
            scene.hand_over("attempts")
        else:
            scene.tell(check.otherwise, variables)
            trail.ask_again(scene, check.ask_again or [name], variables)
        return None
    if len(run.passed.get(slot, ())) >= len(checks):
        run.unchecked.remove(slot)
        run.passed.pop(slot, None)
    return None


def _is_there(scene: Scene, variables: Variables, slot: str) -> bool:
    run = scene.run
    is_set = slot in run.values or ("#" not in slot and variables.get(slot) is not None)
    return is_set or slot in run.answered or any(slot in each.replaced for each in run.trail)
