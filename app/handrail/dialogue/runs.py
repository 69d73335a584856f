"""The stack of runs. A task is a run that the user asked for, with the runs that it has called on top of it."""

from typing import Any

from msgspec.structs import replace

from handrail.dialogue import questions, trail, undoing
from handrail.dialogue.commands import SetAside, Start
from handrail.dialogue.conversation import Run
from handrail.dialogue.scene import Scene
from handrail.dialogue.variables import digest, plain_values
from handrail.graphs.expressions import ExpressionError, evaluate, reads_of
from handrail.graphs.graph import Graph
from handrail.graphs.schema import Check, RunGraph


def start(scene: Scene, command: Start) -> None:
    conversation = scene.conversation
    if conversation.runs and conversation.task[0].graph == command.graph:
        return
    if command.when == "instead" and conversation.runs:
        _abandon(scene)
    tasks = conversation.tasks
    task = next((task for task in tasks if task[0].graph == command.graph), None)
    others = [each for each in tasks if each is not task]
    is_later = command.when == "later" and bool(others)
    if others and command.when == "now":
        scene.say("switched")
    others.insert(len(others) - is_later, task or [_new_run(scene, command.graph, command.version, command.family)])
    conversation.runs = [run for each in others for run in each]
    if not is_later:
        _turn_away(scene)
        if task:
            trail.refresh(scene)


def _new_run(scene: Scene, name: str, version: str, family: dict[str, str]) -> Run:
    conversation, graph = scene.conversation, scene.catalog.versions[version]
    run = Run(
        1 + max((run.number for run in conversation.all_runs), default=0), name, version, graph.start, family=family
    )
    for field, claim in graph.from_token.items():
        _fill(graph, run, field, scene.underway.moment.user.get(claim))
    known = _given_in_open_tasks(scene) | conversation.memory
    for variable in graph.definition.remember:
        _fill(graph, run, variable, known.get(variable))
    run.recalled = [each for each in graph.definition.remember if each in run.values and each not in graph.given]
    return run


def _given_in_open_tasks(scene: Scene) -> dict[str, Any]:
    """Answers that a task would remember are not asked for again just because it has been put aside."""
    return {
        name: run.values[name]
        for run in scene.conversation.runs
        for name in scene.catalog.versions[run.version].definition.remember
        if name in run.values and name in run.answered and name not in run.unchecked
    }


def _fill(graph: Graph, run: Run, name: str, value: Any) -> None:
    """A value that does not fit its field is left out, and so asked for where it can be."""
    if value is not None and name not in graph.fields:
        run.values[name] = value
    elif value is not None and (value := graph.fitted(name, value)) is not None:
        run.values[name] = value
        run.unchecked += [name] * (name in graph.given and name not in run.unchecked)


def set_aside(scene: Scene, command: SetAside) -> None:
    if scene.conversation.runs:
        kept = scene.conversation.task[0].set_aside
        kept[command.graph] = {**kept.get(command.graph, {}), command.name: command.value}


def _called(scene: Scene, name: str) -> Graph:
    """In the version that the task began with."""
    if version := scene.conversation.task[0].family.get(name):
        return scene.catalog.versions[version]
    if name not in scene.catalog.project.graphs:
        raise ExpressionError(f"there is no graph {name}")
    return scene.catalog.project.graphs[name]


def call_graph(scene: Scene, step: RunGraph) -> None:
    arguments, before = evaluate(step.arguments, scene.variables), trail.earlier(scene)
    if before and before.basis == digest(arguments):
        is_fixed = (reads_of(step.save) - {"result", "outcome"}) <= {"today", "now"}
        trail.reuse(scene, before if is_fixed else replace(before, replaced=_saved(scene, step, before.returned)))
    elif before and before.is_lasting:
        scene.hand_over("stuck")
    elif before and before.write:
        undoing.undo(scene, [before])
    else:
        graph = _called(scene, step.run)
        run = _new_run(scene, graph.name, graph.version, {})
        run.is_called = True
        said = scene.conversation.task[0].set_aside.pop(graph.name, {})
        run.answered = [name for name in said if arguments.get(name) is None]
        arguments = {**arguments, **{name: said[name] for name in run.answered}}
        changed = [name for name, value in arguments.items() if value is not None and run.values.get(name) != value]
        for name in trail.outdated_by(graph, run, [each for each in changed if each in graph.fields]):
            run.recalled.remove(name)
            del run.values[name]
        for name in graph.definition.inputs:
            run.borrowed[name] = questions.answers_behind(scene, reads_of(step.arguments.get(name)))
        for name, value in arguments.items():
            _fill(graph, run, name, value)
        scene.conversation.runs.append(run)
        _turn_away(scene)


def _saved(scene: Scene, step: RunGraph, returned: dict[str, Any]) -> dict[str, Any]:
    saved: dict[str, Any] = evaluate(step.save, scene.variables.plus(**returned))
    return saved


def complete(scene: Scene) -> None:
    conversation, run, graph = scene.conversation, scene.run, scene.graph
    outcome, values = graph.definition.nodes[run.place.node].outcome, plain_values(graph, run)
    _forget(scene, graph)
    if not any(each.exit and isinstance(graph.steps[each.place], Check) for each in run.trail):
        conversation.memory |= {name: values[name] for name in graph.definition.remember if name in values}
    if run.is_called:
        _return(scene, {name: values.get(name) for name in graph.definition.returns}, outcome)
        return
    if not scene.underway.content:
        scene.say("completed")
    conversation.outcome = outcome
    _retire(scene)
    if conversation.runs:
        _resume(scene)
    else:
        conversation.end_reason = "completed"


def _forget(scene: Scene, graph: Graph) -> None:
    for name in graph.definition.remember:
        scene.conversation.memory.pop(name, None)


def _return(scene: Scene, result: dict[str, Any], outcome: str | None) -> None:
    """To the caller, all that the run wrote is one write: a correction undoes it whole, or is declined."""
    graph, run = scene.graph, scene.run
    writes = sorted((each for each in [*run.trail, *run.rewound] if each.write), key=lambda each: -each.write)
    answers = {name: questions.answers_behind(scene, [name]) for name in result}
    _retire(scene)
    step = scene.graph.steps[scene.run.place]
    assert isinstance(step, RunGraph)
    for variable, expression in step.save.items():
        scene.run.borrowed[variable] = tuple(
            each for name in sorted(expression.keys_of("result")) for each in answers.get(name, ())
        )
    basis = digest(evaluate(step.arguments, scene.variables))
    returned = {"result": result, "outcome": outcome}
    trail.finish(
        scene,
        _saved(scene, step, returned),
        basis=basis,
        returned=returned,
        write=writes[0].write if writes else 0,
        undos=tuple(undo for each in writes for undo in each.undos),
        partly=any(each.is_lasting for each in writes),
        forgets=tuple(graph.definition.remember),
    )
    for name, value in scene.conversation.task[0].set_aside.pop(scene.run.graph, {}).items():
        if name not in scene.run.values:
            trail.change(scene, name, value)


def cancel(scene: Scene) -> None:
    conversation = scene.conversation
    conversation.farewell = "goodbye"
    if conversation.runs:
        conversation.farewell = "cancelled_partly" if has_lasting_write(scene) else "cancelled"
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
    """Starting over forgets what was remembered too, which is how someone else takes the chat."""
    conversation, task = scene.conversation, scene.conversation.task
    root = task[0]
    for version in (root.version, *root.family.values()):
        _forget(scene, scene.catalog.versions[version])
    _abandon(scene)
    for run in task:
        run.values, run.set_aside = {}, {}
    conversation.runs.append(_new_run(scene, root.graph, root.version, root.family))


def has_lasting_write(scene: Scene) -> bool:
    return any(each.is_lasting for run in scene.conversation.task for each in [*run.trail, *run.rewound])


def _abandon(scene: Scene) -> None:
    for run in reversed(scene.conversation.task):
        place = run.place
        trail.rewind(scene, 0)
        run.rewound = [replace(each, partly=False) for each in run.rewound]
        undoing.undo(scene, [each for each in run.rewound if each.can_be_undone])
        run.place = place
        _retire(scene)


def _retire(scene: Scene) -> None:
    conversation = scene.conversation
    run = conversation.runs.pop()
    run.trail, run.rewound, run.unchecked, run.passed, run.item = [], [], [], {}, ""
    conversation.finished.append(run)
    conversation.refused = None
    _turn_away(scene)


def _turn_away(scene: Scene) -> None:
    """Nothing that this turn had in hand for one run may reach another."""
    underway = scene.underway
    scene.void_yes()
    underway.aside, underway.offer, underway.picked, underway.corrected = None, None, [], []


def _resume(scene: Scene) -> None:
    scene.say("resumed", task=scene.task_description)
    # The task in between may have changed what this one had looked up.
    trail.refresh(scene)
    scene.underway.content.clear()
