"""Tool calls, and the rules for writes.

Invariants:
- A write that needs a yes is sent only while one is in force.
- A write is sent a second time only if it is idempotent, or is known not to have run.
- A write stands for as long as its footprint is on the trail or among the rewound. An undo takes the footprint
  away first, so nothing is undone twice or used after its undo.
"""

from typing import Any

from msgspec.structs import replace

from handrail.dialogue import failures, trail, undoing, validation
from handrail.dialogue.conversation import Footprint, ToolCall
from handrail.dialogue.events import Failed, Note, NotSent, Outcome, Perform, Succeeded, TokenRefused, Unknown
from handrail.dialogue.questions import Asked, ask_retry
from handrail.dialogue.scene import Scene
from handrail.dialogue.variables import Variables, digest, placeholder
from handrail.graphs.expressions import ExpressionError, evaluate
from handrail.graphs.graph import Place
from handrail.graphs.schema import Call, Confirm, Invocation

MOST_UNANSWERED_SENDS = 3


def call(scene: Scene, step: Call) -> Perform | Asked | None:
    conversation = scene.conversation
    before = trail.earlier(scene)
    if not before and _reuse_from_failed_round(scene, step):
        return None
    unchanged = before is not None and before.basis == _basis_then(scene, step, before)
    if before and unchanged and not before.stale:
        if before.exit:
            trail.leave(scene, before.exit, before.basis)
        else:
            trail.reuse(scene, before)
        return None
    if before and before.is_lasting:
        scene.hand_over("stuck")
        return None
    if before and before.write:
        undoing.undo(scene, [before])
        return None
    if validation.skip_to_exhausted_check(scene):
        return None
    if not unchanged:
        _drop_choices_from(scene, step)
    if gone := [
        name
        for name in step.reads & scene.graph.secrets
        if scene.run.values.get(name) not in (None, placeholder(name, conversation.turn))
    ]:
        trail.ask_again(scene, gone)
        return None
    if step.repeatable and repeats_left(scene, scene.run.place, step) < 1:
        scene.hand_over("attempts")
        return None
    if step.needs_yes and not conversation.covered:
        _return_to_confirmation(scene)
        return None
    if step.effect != "read" and scene.underway.stalled:
        return ask_retry(scene)
    request = _request(step, scene.variables)
    if scene.underway.failed and digest([request.tool, request.arguments]) in scene.underway.failed:
        return failures.offer_another_try(scene)
    if step.effect != "read":
        refused, conversation.refused = conversation.refused, None
        request = refused if refused and replace(refused, number=0) == request else _numbered(scene, request)
    return send(scene, request)


def _reuse_from_failed_round(scene: Scene, step: Call) -> bool:
    """An error may lead round to the same node. What that node had written by then is not written again."""
    run, steps = scene.run, scene.graph.steps
    failed = {
        each.visit
        for each in run.trail
        if run.visit and each.exit and each.node == run.place.node and isinstance(steps[each.place], Call)
    }
    first = run.visit
    while first - 1 in failed:
        first -= 1
    for each in [*run.trail, *run.rewound] if first < run.visit else ():
        is_this_write = (
            each.write and (each.place, each.item) == (run.place, run.item) and first <= each.visit < run.visit
        )
        if is_this_write and each.basis == _basis_then(scene, step, each):
            if each in run.rewound:
                run.rewound[run.rewound.index(each)] = replace(each, visit=run.visit)
            else:
                trail.finish(scene, basis=each.basis, at=each.at, settled=True)
            return True
    return False


def _counted_as(scene: Scene, place: Place) -> str:
    return f"{scene.graph.name} {place.node} {place.step} {scene.run.item}".strip()


def repeats_left(scene: Scene, place: Place, step: Call) -> int:
    return (step.repeatable or 0) - scene.conversation.counts.get(_counted_as(scene, place), 0)


def _request(invocation: Invocation, variables: Variables) -> ToolCall:
    return ToolCall(invocation.call, evaluate(invocation.arguments, variables), invocation.effect, invocation.timeout)


def _numbered(scene: Scene, request: ToolCall) -> ToolCall:
    scene.conversation.writes += 1
    return replace(request, number=scene.conversation.writes)


def _basis_then(scene: Scene, step: Call, before: Footprint) -> str:
    """The clock having moved is no change, so the arguments are worked out at the time of the earlier call."""
    variables = scene.variables
    if before.at:
        variables.moment = replace(variables.moment, now=before.at)
    return _basis(step, evaluate(step.arguments, variables), variables)


def _basis(step: Call, arguments: dict[str, Any], variables: Variables) -> str:
    # A read whose `save` picks from the result by a variable must run again when that variable changes.
    picked_by = step.reads - step.sets if step.effect == "read" else ()
    return digest([arguments, variables.digest_of(name for name in picked_by if name != step.for_each)])


def _drop_choices_from(scene: Scene, lookup: Call) -> None:
    """A choice that lies ahead was made among the results of another look-up."""
    run, graph = scene.run, scene.graph
    for name, choice in graph.choices.items():
        if name not in run.values or name in scene.underway.picked or trail.first_use(scene, name) < len(run.trail):
            continue
        if lookup.sets & graph.sources(choice.source.reads):
            trail.change(scene, name, None)


def _return_to_confirmation(scene: Scene) -> None:
    run = scene.run
    confirmations = [
        index for index, each in enumerate(run.trail) if isinstance(scene.graph.steps[each.place], Confirm)
    ]
    trail.rewind(scene, confirmations[-1])
    del run.rewound[0]


def send(scene: Scene, request: ToolCall) -> Perform:
    scene.conversation.pending = request = replace(request, parked=False)
    if request.undoes:
        return Perform(request, status=scene.line("status_write").text)
    step = scene.graph.steps[scene.run.place]
    assert isinstance(step, Call)
    usual = "status_read" if step.effect == "read" else "status_write"
    return Perform(request, scene.run.place, step, (scene.text(step.status) if step.status else scene.line(usual)).text)


def send_next_undo(scene: Scene) -> Perform:
    return send(scene, _numbered(scene, scene.conversation.undoing.pop(0)))


def resume(scene: Scene) -> Perform | Asked | None:
    """Take up a call that an earlier turn left without an outcome."""
    request = scene.conversation.pending
    assert request
    if request.parked or request.effect == "read":
        return send(scene, request)
    scene.notes.append(Note("lost_write", scene.run.place.node if scene.conversation.runs else "", False, request.tool))
    return settle(scene, Unknown())


def settle(scene: Scene, outcome: Outcome) -> Perform | Asked | None:
    conversation, request = scene.conversation, scene.conversation.pending
    assert request
    conversation.pending = None
    step = None if request.undoes else scene.graph.steps[scene.run.place]
    if isinstance(step, Call) and step.repeatable and isinstance(outcome, Succeeded | Unknown):
        key = _counted_as(scene, scene.run.place)
        conversation.counts[key] = conversation.counts.get(key, 0) + 1
        # It may be done again, so there is no harm in not knowing.
        outcome = NotSent() if isinstance(outcome, Unknown) else outcome
    if (
        isinstance(step, Call)
        and isinstance(outcome, Failed)
        and (handler := failures.handler_for(scene, step, outcome))
    ):
        return failures.handle(scene, step, request, _basis(step, request.arguments, scene.variables), handler)
    match outcome:
        case Succeeded() if not request.undoes:
            _record(scene, request, outcome)
        case Succeeded():
            pass
        case TokenRefused():
            if request.undoes or request.unanswered:
                conversation.pending = replace(request, parked=True)
            elif request.effect != "read":
                conversation.refused = request
            return ask_retry(scene, "token_refused")
        case _ if request.effect == "read":
            scene.say("read_failed")
            return failures.offer_another_try(scene)
        case Unknown() | NotSent() if isinstance(outcome, Unknown) or request.unanswered:
            if request.effect == "idempotent" and request.unanswered + 1 < MOST_UNANSWERED_SENDS:
                return send(scene, replace(request, unanswered=request.unanswered + 1))
            scene.hand_over("unknown_outcome")
        case _ if request.undoes:
            scene.hand_over("undo_failed")
        case Failed() | NotSent():
            scene.say("write_failed")
            undoing.take_back_node(scene)
            failures.prepare_another_try(scene)
    return None


def _record(scene: Scene, request: ToolCall, outcome: Succeeded) -> None:
    step = scene.graph.steps[scene.run.place]
    assert isinstance(step, Call)
    variables = scene.variables
    facts: dict[str, Any] = {
        "basis": _basis(step, request.arguments, variables),
        "write": 0 if step.repeatable else request.number,
    }
    # Neither a new code nor a second try of an old one is wanted just because time has passed.
    facts["settled"] = bool(step.repeatable or step.reads & scene.graph.secrets)
    if not step.reads.isdisjoint(("today", "now")):
        facts["at"] = variables.moment.now
    if step.undo:
        try:
            facts["undos"] = (replace(_request(step.undo, variables.plus(**outcome.saved)), undoes=request.number),)
        except ExpressionError as error:
            # The write has happened all the same, so it stands as one without an undo.
            scene.notes.append(Note("error", scene.run.place.node, False, str(error)))
    trail.finish(scene, outcome.saved, **facts)
    # A code that was sent anew, perhaps elsewhere, must be given anew.
    for name in scene.graph.secrets if step.repeatable else ():
        if name in scene.run.values and trail.first_use(scene, name) == len(scene.run.trail):
            scene.assign(name, None)
            scene.run.answered = [each for each in scene.run.answered if each != name]
    if not scene.underway.stalled:
        scene.conversation.misses = 0
