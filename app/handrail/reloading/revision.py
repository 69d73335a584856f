"""Which of a folder's changes can be served. What is broken stays as it last was."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from handrail.agents.consulting import require_models
from handrail.graphs.document import GraphError, Problem
from handrail.graphs.graph import Graph
from handrail.graphs.linking import link_problems
from handrail.graphs.loading import Project, survey_project
from handrail.llm.config import ModelConfig

Graphs = Mapping[str, Graph]


def revise(serving: Project, folder: Path, models: ModelConfig) -> tuple[Project, list[Problem]]:
    found, surveyed = survey_project(folder, serving.field_types)
    # Links are judged among the graphs that will serve, where a broken file still has its last good version.
    problems = set(surveyed).difference(link_problems(found.graphs))
    try:
        require_models(Project(_outside(found.graphs, problems)), models)
    except GraphError as error:
        problems.update(error.problems)
    sound = _outside(found.graphs, problems)
    broken_files, broken_names = {problem.file for problem in problems}, found.graphs.keys() - sound.keys()
    kept = {
        name: each
        for name, each in serving.graphs.items()
        if each.document.file in broken_files or name in broken_names
    }
    wanted = {**sound, **kept} or serving.graphs
    problems.update(link_problems(wanted))
    wording = serving.wording if any(Path(file).stem == "wording" for file in broken_files) else found.wording
    return Project(_linked(wanted, serving.graphs), wording, serving.field_types), sorted(problems)


def changed_names(before: Graphs, after: Graphs) -> list[str]:
    versions = [{(name, graph.version) for name, graph in graphs.items()} for graphs in (before, after)]
    return sorted({name for name, _ in versions[0] ^ versions[1]})


def _outside(graphs: Graphs, problems: Iterable[Problem]) -> Graphs:
    files = {problem.file for problem in problems}
    return {name: graph for name, graph in graphs.items() if graph.document.file not in files}


def _linked(wanted: Graphs, serving: Graphs) -> Graphs:
    """Holds back the changes that would leave a `run` without its graph, be it the caller's change or the other's."""

    def without(held: set[str]) -> Graphs:
        sources = {name: serving if name in held else wanted for name in [*wanted, *serving]}
        return {name: source[name] for name, source in sources.items() if name in source}

    def faults(held: set[str]) -> int:
        return len(link_problems(without(held)))

    changed, held = changed_names(serving, wanted), set[str]()
    while faults(held) and (left := [name for name in changed if name not in held]):
        held.add(min(left, key=lambda name: faults(held | {name})))
    for name in sorted(held):
        if not faults(held - {name}):
            held.remove(name)
    return without(held)
