"""The stack of tasks: starting one, putting it aside, and leaving it."""

from handrail.dialogue import calls, trail
from handrail.dialogue.commands import Start
from handrail.dialogue.conversation import Run
from handrail.dialogue.scene import Scene


def start(scene: Scene, command: Start) -> None:
    conversation = scene.conversation
    if conversation.runs and scene.run.graph == command.graph:
        return
    if command.when == "instead" and conversation.runs:
        _abandon(scene)
    run = next((run for run in conversation.runs if run.graph == command.graph), None)
    if run:
        conversation.runs.remove(run)
    is_return = run is not None
    run = run or _new_run(scene, command.graph, command.version)
    if command.when == "later" and conversation.runs:
        conversation.runs.insert(-1, run)
    else:
        if conversation.runs and command.when == "now":
            scene.say("switched")
        conversation.runs.append(run)
        _turn_away(scene)
        if is_return:
            trail.refresh(scene)


def _new_run(scene: Scene, graph: str, version: str) -> Run:
    number = 1 + max((run.number for run in scene.conversation.all_runs), default=0)
    return Run(number, graph, version, scene.catalog.versions[version].start)


def complete(scene: Scene) -> None:
    if not scene.underway.content:
        scene.say("completed")
    _retire(scene)
    if scene.conversation.runs:
        _resume(scene)
    else:
        scene.conversation.end_reason = "completed"


def cancel(scene: Scene) -> None:
    conversation = scene.conversation
    conversation.farewell = "goodbye"
    if conversation.runs:
        conversation.farewell = "cancelled_partly" if has_lasting_write(scene.run) else "cancelled"
        _abandon(scene)


def say_farewell(scene: Scene) -> None:
    conversation = scene.conversation
    scene.say(conversation.farewell or "goodbye")
    conversation.farewell = None
    if conversation.runs:
        _resume(scene)
    else:
        conversation.end_reason = "user_requested"


def restart(scene: Scene) -> None:
    old = scene.run
    fresh = _new_run(scene, old.graph, old.version)
    _abandon(scene)
    scene.conversation.finished[-1].values = {}
    scene.conversation.runs.append(fresh)


def has_lasting_write(run: Run) -> bool:
    return any(each.is_lasting for each in [*run.trail, *run.rewound])


def _abandon(scene: Scene) -> None:
    run = scene.run
    place = run.place
    trail.rewind(scene, 0)
    calls.undo(scene, [each for each in run.rewound if each.can_be_undone])
    run.place = place
    _retire(scene)


def _retire(scene: Scene) -> None:
    conversation = scene.conversation
    run = conversation.runs.pop()
    run.trail, run.rewound, run.unchecked, run.passed = [], [], [], {}
    conversation.finished.append(run)
    conversation.refused = None
    _turn_away(scene)


def _turn_away(scene: Scene) -> None:
    """Nothing that this turn had in hand for one task may reach another."""
    underway = scene.underway
    scene.void_yes()
    underway.aside, underway.offer, underway.picked, underway.corrected = None, None, [], []


def _resume(scene: Scene) -> None:
    scene.say("resumed", task=scene.graph.definition.description.rstrip("."))
    # The task in between may have changed what this one had looked up.
    trail.refresh(scene)
    scene.underway.content.clear()
