"""The trail of finished steps. A correction rewinds it, and walking forward again reuses what still holds."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from handrail.dialogue.conversation import Footprint, Run
from handrail.dialogue.events import Note
from handrail.dialogue.scene import Scene
from handrail.dialogue.variables import Variables, name_in, slot
from handrail.graphs.graph import Graph, Place
from handrail.graphs.schema import Call, Collect, Handover, Leave


def earlier(scene: Scene) -> Footprint | None:
    """What the current step did before it was rewound."""
    run = scene.run
    return next(
        (each for each in run.rewound if (each.place, each.visit, each.item) == (run.place, run.visit, run.item)), None
    )


def finish(scene: Scene, values: dict[str, Any] | None = None, **facts: Any) -> None:
    """Put the current step on the trail, with the values that it sets, and go to the next."""
    run = scene.run
    slots = {slot(name, run.item): value for name, value in (values or {}).items()}
    _advance(scene, Footprint(*run.place, run.visit, slots, item=run.item, **facts))


def reuse(scene: Scene, footprint: Footprint) -> None:
    _advance(scene, footprint)


def _advance(scene: Scene, footprint: Footprint) -> None:
    run = scene.run
    if old := earlier(scene):
        run.rewound.remove(old)
    run.trail.append(_swap(scene, footprint))
    run.place, run.item = Place(run.place.node, run.place.step + (not footprint.item)), ""


def leave(scene: Scene, node: str, basis: str = "", also_reads: Iterable[str] = ()) -> None:
    """Finish the current step by going to another node. One that a loop comes back to asks its questions again."""
    run, before = scene.run, earlier(scene)
    is_side_exit, basis = not isinstance(scene.graph.steps[run.place], Leave), basis or node
    visits = max(
        [each.visit + 1 for each in run.trail if each.node == node] + [(run.visit + 1) * (run.place.node == node)]
    )
    if before and (before.basis, before.exit) == (basis, node * is_side_exit):
        reuse(scene, before)
    else:
        scene.notes.append(Note("transition", run.place.node, detail=node))
        asked = {
            name for step in scene.graph.definition.nodes[node].actions if step.asks for name in step.sets if visits
        }
        afresh = dict.fromkeys(
            sorted({*asked, *(each for each in [*run.values, *run.answered] if name_in(each) in asked)})
        )
        facts: dict[str, Any] = {"exit": node, "also_reads": tuple(sorted(also_reads))} if is_side_exit else {}
        _advance(scene, Footprint(*run.place, run.visit, afresh, basis, item=run.item, **facts))
    if is_side_exit:
        scene.void_yes()
    run.answered = [name for name in run.answered if name in run.values or name not in run.trail[-1].replaced]
    run.place, run.visit = Place(node, 0), visits


def _swap(scene: Scene, footprint: Footprint) -> Footprint:
    if not footprint.replaced:
        return footprint
    current = {name: scene.run.values.get(name) for name in footprint.replaced}
    for name, value in footprint.replaced.items():
        scene.assign(name, value)
    return replace(footprint, replaced=current)


def rewind(scene: Scene, index: int) -> None:
    run = scene.run
    while len(run.trail) > index:
        footprint = _swap(scene, run.trail.pop())
        run.rewound.insert(0, footprint)
        run.place, run.visit, run.item = footprint.place, footprint.visit, ""
        scene.conversation.covered = False


def change(scene: Scene, name: str, value: Any) -> bool:
    """Give one of the user's values, or clear it. False, with nothing changed, if a write stands in the way."""
    run, graph = scene.run, scene.graph
    # The steps that led to a question saw its field empty, and the answer does not send them another way.
    is_answer = name not in run.values and name_in(name) in graph.steps[run.place].sets and value is not None
    outdated = outdated_by(graph, run, [name] * (name in run.values))
    index = min(
        len(run.trail) if is_answer else first_use(scene, name),
        *(first_use(scene, each) for each in outdated),
        len(run.trail),
    )
    item = name.partition("#")[2]
    # What was written for one item does not hold another's answer fast.
    later = [each for each in [*run.trail[index:], *run.rewound] if not item or each.item in ("", item)]
    if has_lasting_effect(graph, later, [name_in(name), *outdated]):
        return False
    rewind(scene, index)
    for each in outdated:
        run.recalled.remove(each)
        scene.assign(each, None)
    scene.assign(name, value)
    if value is None and name not in run.reopened and getattr(graph.fields.get(name_in(name)), "default", None):
        run.reopened.append(name)
    run.answered = [each for each in run.answered if each != name] + ([] if value is None else [name])
    scene.void_yes()
    return True


def outdated_by(graph: Graph, run: Run, changed: list[str]) -> list[str]:
    """A remembered result, such as "verified", holds only together with the answers that were remembered with it."""
    return [each for each in run.recalled if graph.sources([each, *graph.definition.remember]).intersection(changed)]


def ask_again(scene: Scene, names: Iterable[str], variables: Variables | None = None) -> None:
    run, slots = scene.run, [each for name in names for each in (variables or scene.variables).slots(name)]
    answered = [each for each in slots if each in run.answered or each in run.values]
    if not answered or not all(change(scene, each, None) for each in answered):
        scene.hand_over("stuck")


def first_use(scene: Scene, name: str) -> int:
    """Where the trail first used this value, or its end. A loop asks afresh, so earlier rounds had another value."""
    footprints, steps = scene.run.trail, scene.graph.steps
    first = len(footprints)
    for index in reversed(range(len(footprints))):
        footprint, step = footprints[index], steps[footprints[index].place]
        if name in footprint.replaced and not isinstance(step, Collect) and name not in scene.run.recalled:
            break
        if name_in(name) in (*step.reads, *step.sets, *footprint.also_reads):
            first = index
    return first


def has_lasting_effect(graph: Graph, footprints: list[Footprint], names: Iterable[str]) -> bool:
    """Whether one of these steps is a write that depends on these variables and cannot be taken back."""
    return any(each.is_lasting for each in footprints) and any(
        each.is_lasting for each in affected_writes(graph, footprints, names)
    )


def affected_writes(graph: Graph, footprints: Iterable[Footprint], names: Iterable[str]) -> Iterator[Footprint]:
    """The writes that might have other arguments, or not happen at all, if these variables were different."""
    changed, avoidable = set(names), set[Place]()
    for footprint in footprints:
        step = graph.steps[footprint.place]
        if changed.isdisjoint((*step.reads, *footprint.also_reads)) and footprint.place not in avoidable:
            continue
        # Of a question's fields, only those that took a default follow from other values.
        changed |= set(map(name_in, footprint.replaced)) if isinstance(step, Collect) else step.sets
        if footprint.exit or (isinstance(step, Leave) and step.reads):
            avoidable.update(
                place for place in graph.reach([footprint.place]) if graph.can_avoid(footprint.place, place)
            )
            changed.update(name for place in avoidable for name in graph.steps[place].sets - graph.given)
        if footprint.write:
            yield footprint


def refresh(scene: Scene) -> None:
    """Have the reads and checks since the last standing write run again."""
    run, graph = scene.run, scene.graph
    rewind(scene, _after_last_write(graph, run.trail))
    for index in range(_after_last_write(graph, run.rewound), len(run.rewound)):
        step = graph.steps[run.rewound[index].place]
        if isinstance(step, Call) and not run.rewound[index].settled:
            run.rewound[index] = replace(run.rewound[index], stale=True)
        elif isinstance(step, Collect):
            scene.check_again(step.collect)


def _after_last_write(graph: Graph, footprints: list[Footprint]) -> int:
    """A side exit or a handover is as good as a write here: what led to it is past."""
    barriers = (each.write or each.exit or isinstance(graph.steps[each.place], Handover) for each in footprints)
    return max((index + 1 for index, is_barrier in enumerate(barriers) if is_barrier), default=0)
