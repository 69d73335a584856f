"""Which writes are taken back, in what order, and from when on they no longer can be."""

from collections.abc import Iterable

from msgspec.structs import replace

from handrail.dialogue import trail
from handrail.dialogue.conversation import Footprint
from handrail.dialogue.scene import Scene
from handrail.graphs.graph import Graph, Place
from handrail.graphs.schema import Call, Confirm, RunGraph


def undo(scene: Scene, footprints: Iterable[Footprint]) -> None:
    """Queue the undoing of these rewound writes and of those that were built on them, newest first."""
    run, graph = scene.run, scene.graph
    doomed = list(footprints)
    for footprint in doomed.copy():
        later = run.rewound[run.rewound.index(footprint) + 1 :]
        doomed += trail.affected_writes(graph, later, graph.steps[footprint.place].sets)
    numbers = {each.write for each in doomed if each.can_be_undone}
    undone = sorted((each for each in run.rewound if each.write in numbers), key=lambda each: -each.write)
    run.rewound = [each for each in run.rewound if each.write not in numbers]
    scene.conversation.undoing += [undo for each in undone for undo in each.undos]
    for name in (name for each in undone for name in each.forgets):
        scene.conversation.memory.pop(name, None)


def undo_strays(scene: Scene, *, at_end: bool = False) -> bool:
    """Undo the rewound writes that the new path can no longer come to."""
    writes = [each for each in scene.run.rewound if each.can_be_undone]
    ahead = set(scene.graph.reach([scene.run.place])) if writes and not at_end else set()
    if strays := [each for each in writes if each.place not in ahead]:
        undo(scene, strays)
    return bool(strays)


def take_back_node(scene: Scene, going_to: str | None = None) -> None:
    """With `going_to`, a write stays if a call on the way from that node has a use for it."""
    run, graph = scene.run, scene.graph
    scene.void_yes()
    here = [index for index, each in enumerate(run.trail) if (each.node, each.visit) == (run.place.node, run.visit)]
    first = min(here, default=len(run.trail))
    # A write stays if one without an undo was built on it, since that one would be left pointing at nothing.
    undoable = [
        index
        for index, each in enumerate(run.trail[first:], first)
        if each.can_be_undone
        and not (going_to and _is_needed(graph, each, going_to))
        and not trail.has_lasting_effect(graph, run.trail[index + 1 :], graph.steps[each.place].sets)
    ]
    if undoable:
        numbers = {run.trail[index].write for index in undoable}
        trail.rewind(scene, undoable[0])
        undo(scene, [each for each in run.rewound if each.write in numbers])


def _is_needed(graph: Graph, write: Footprint, node: str) -> bool:
    ahead = [graph.steps[place] for place in graph.reach([Place(node, 0)], lambda place: place == write.place)]
    used = graph.sources(name for step in ahead if isinstance(step, Call | RunGraph) for name in step.reads)
    return not graph.steps[write.place].sets.isdisjoint(used | graph.sources(graph.definition.returns))


def make_final(scene: Scene) -> None:
    """When a node with a confirmed write finishes, all writes so far are final, and so is the yes to them."""
    actions = scene.graph.definition.nodes[scene.run.place.node].actions
    if any(isinstance(step, Call) and step.needs_yes for step in actions):
        for run in scene.conversation.task:
            steps = scene.catalog.versions[run.version].steps
            run.trail = [
                replace(each, final=True, undos=()) if each.write or isinstance(steps[each.place], Confirm) else each
                for each in run.trail
            ]
