"""The trail of finished steps. A correction rewinds it, and walking forward again reuses what still holds."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from handrail.dialogue.conversation import Footprint
from handrail.dialogue.scene import Scene
from handrail.graphs.graph import Graph, Place
from handrail.graphs.schema import Call, Collect, Leave


def earlier(scene: Scene) -> Footprint | None:
    """What the current step did before it was rewound."""
    run = scene.run
    return next((each for each in run.rewound if (each.place, each.visit) == (run.place, run.visit)), None)


def finish(scene: Scene, values: dict[str, Any] | None = None, **facts: Any) -> None:
    """Put the current step on the trail, with the values that it sets, and go to the next."""
    run = scene.run
    _advance(scene, Footprint(*run.place, run.visit, values or {}, **facts))


def reuse(scene: Scene, footprint: Footprint) -> None:
    _advance(scene, footprint)


def _advance(scene: Scene, footprint: Footprint) -> None:
    run = scene.run
    if old := earlier(scene):
        run.rewound.remove(old)
    run.trail.append(_swap(scene, footprint))
    run.place = Place(run.place.node, run.place.step + 1)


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
        run.place, run.visit = footprint.place, footprint.visit
        scene.conversation.covered = False


def change(scene: Scene, name: str, value: Any) -> bool:
    """Give one of the user's values, or clear it. False, with nothing changed, if a write stands in the way."""
    run, graph = scene.run, scene.graph
    index = first_use(scene, name)
    if has_lasting_effect(graph, [*run.trail[index:], *run.rewound], [name]):
        return False
    rewind(scene, index)
    scene.assign(name, value)
    run.answered = [each for each in run.answered if each != name] + ([] if value is None else [name])
    scene.void_yes()
    return True


def first_use(scene: Scene, name: str) -> int:
    """Where the trail first used this value, or its end. A loop asks afresh, so earlier rounds had another value."""
    footprints, steps = scene.run.trail, scene.graph.steps
    first = len(footprints)
    for index in reversed(range(len(footprints))):
        if name in footprints[index].replaced:
            break
        if name in (step := steps[footprints[index].place]).reads or name in step.sets:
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
        if isinstance(step, Collect) or (changed.isdisjoint(step.reads) and footprint.place not in avoidable):
            continue
        changed |= step.sets
        if isinstance(step, Leave) and step.reads:
            avoidable.update(
                place for place in graph.reach([footprint.place]) if graph.can_avoid(footprint.place, place)
            )
            changed.update(name for place in avoidable for name in graph.steps[place].sets - graph.given)
        if footprint.write:
            yield footprint


def refresh(scene: Scene) -> None:
    """Have the reads and checks since the last standing write run again."""
    run, graph = scene.run, scene.graph
    rewind(scene, _after_last_write(run.trail))
    for index in range(_after_last_write(run.rewound), len(run.rewound)):
        step = graph.steps[run.rewound[index].place]
        if isinstance(step, Call):
            run.rewound[index] = replace(run.rewound[index], stale=True)
        elif isinstance(step, Collect):
            scene.check_again(step.collect)


def _after_last_write(footprints: list[Footprint]) -> int:
    return max((index + 1 for index, footprint in enumerate(footprints) if footprint.write), default=0)
