"""The stack of runs. A task is a run that the user asked for, with the runs that it has called on top of it."""

from contextlib import suppress
from typing import Any

from handrail.dialogue import trail, undoing
from handrail.dialogue.commands import Start
from handrail.dialogue.conversation import Run
from handrail.dialogue.scene import Scene
from handrail.dialogue.variables import digest, plain_values
from handrail.graphs.expressions import ExpressionError, evaluate
from handrail.graphs.graph import Graph
from handrail.graphs.schema import RunGraph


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
    for variable in graph.definition.remember:
        _fill(graph, run, variable, conversation.memory.get(variable))
    run.recalled = [each for each in graph.definition.remember if each in run.values and each not in graph.given]
    return run


def _fill(graph: Graph, run: Run, name: str, value: Any) -> None:
    """A value that does not fit its field is left out, and so asked for where it can be."""
    if value is not None and name not in graph.fields:
        run.values[name] = value
    elif value is not None:
        with suppress(ValueError):
            run.values[name] = graph.type_of(name).check(value, graph.fields[name], graph.locale)
            run.unchecked += [name] * (name in graph.given and name not in run.unchecked)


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
        trail.reuse(scene, before)
    elif before and before.is_lasting:
        scene.hand_over("stuck")
    elif before and before.write:
        undoing.undo(scene, [before])
    else:
        graph = _called(scene, step.run)
        run = _new_run(scene, graph.name, graph.version, {})
        run.is_called = True
        changed = {name for name, value in arguments.items() if value is not None and run.values.get(name) != value}
        for name in [each for each in run.recalled if changed & graph.sources([each])]:
            del run.values[name]
        for name, value in arguments.items():
            _fill(graph, run, name, value)
        scene.conversation.runs.append(run)
        _turn_away(scene)


def complete(scene: Scene) -> None:
    conversation, run, graph = scene.conversation, scene.run, scene.graph
    outcome, values = graph.definition.nodes[run.place.node].outcome, plain_values(graph, run)
    _forget(scene, graph)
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
    """To the caller, all that the run wrote is one write: it is undone whole, or not at all."""
    graph, variables = scene.graph, scene.variables
    writes = sorted((each for each in scene.run.trail if each.write), key=lambda each: -each.write)
    undos = tuple(undo for each in writes for undo in each.undos) if all(each.can_be_undone for each in writes) else ()
    answers = {
        name: (graph.label(name), variables.describe(name))
        for name in result
        if name in graph.given and name in scene.run.values
    }
    _retire(scene)
    step = scene.graph.steps[scene.run.place]
    assert isinstance(step, RunGraph)
    for variable, expression in step.save.items():
        scene.run.borrowed[variable] = tuple(
            answers[name] for name in sorted(expression.keys_of("result")) if name in answers
        )
    basis = digest(evaluate(step.arguments, scene.variables))
    saved = evaluate(step.save, scene.variables.plus(result=result, outcome=outcome))
    forgets = tuple(graph.definition.remember)
    trail.finish(
        scene, saved, basis=basis, write=writes[0].write if writes else 0, undos=undos, forgets=forgets, settled=True
    )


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
        run.values = {}
    conversation.runs.append(_new_run(scene, root.graph, root.version, root.family))


def has_lasting_write(scene: Scene) -> bool:
    return any(each.is_lasting for run in scene.conversation.task for each in [*run.trail, *run.rewound])


def _abandon(scene: Scene) -> None:
    for run in reversed(scene.conversation.task):
        place = run.place
        trail.rewind(scene, 0)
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
