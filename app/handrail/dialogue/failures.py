"""What follows a call that is known to have failed: the author's `on_error`, or another try."""

from handrail.dialogue import trail, undoing
from handrail.dialogue.conversation import ToolCall
from handrail.dialogue.events import Failed
from handrail.dialogue.questions import Asked, ask_retry
from handrail.dialogue.scene import Scene
from handrail.dialogue.variables import digest
from handrail.graphs.schema import Call, Confirm, OnError


def handler_for(scene: Scene, step: Call, failure: Failed) -> OnError | None:
    variables = scene.variables.plus(error=failure.error)
    return next((each for each in step.on_error if each.when is None or each.when.evaluate(variables)), None)


def handle(scene: Scene, step: Call, request: ToolCall, basis: str, handler: OnError) -> Asked | None:
    run, variables = scene.run, scene.variables
    place = run.place
    slots = [each for name in handler.ask_again for each in variables.slots(name)]
    if handler.say:
        scene.tell(handler.say)
    elif not handler.to:
        scene.say("read_failed" if step.effect == "read" else "write_failed")
    if step.effect != "read":
        undoing.take_back_node(scene)
    if handler.to:
        scene.underway.failed.append(digest([request.tool, request.arguments]))
        trail.leave(scene, handler.to, basis if run.place == place else "", step.reads)
    elif slots:
        trail.ask_again(scene, slots)
        if step.effect != "read":
            prepare_another_try(scene)
            # A new answer is on its way, so the write is not being repeated as it was.
            scene.underway.stalled = False
    elif step.effect == "read":
        return offer_another_try(scene)
    else:
        prepare_another_try(scene)
    return None


def offer_another_try(scene: Scene) -> Asked:
    scene.conversation.misses += 1
    return ask_retry(scene)


def prepare_another_try(scene: Scene) -> None:
    run, graph = scene.run, scene.graph
    scene.underway.stalled = True
    scene.conversation.misses += 1
    trail.refresh(scene)
    run.rewound = [
        each for each in run.rewound if each.final or each.exit or not isinstance(graph.steps[each.place], Confirm)
    ]
