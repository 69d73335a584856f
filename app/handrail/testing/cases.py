"""From a folder of test files to cases that are ready to run, with every mistake reported at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from handrail.graphs.document import Document, GraphError, Location, Problem, read_text, suggest
from handrail.graphs.loading import Project, validate
from handrail.graphs.schema import Call
from handrail.testing.schema import Script, ScriptFile, Setting
from handrail.testing.values import Unquoted


@dataclass(frozen=True)
class Case:
    script: Script
    """With its file's setting filled in."""
    document: Document
    number: int

    def problem(self, location: Location, message: str) -> Problem:
        return self.document.problem(["tests", self.number, *location], message)


def load_cases(folder: Path, project: Project) -> list[Case]:
    paths = sorted(
        path for path in folder.rglob("*") if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")
    )
    if not paths:
        advice = "Add a .yaml file there, or save a conversation with `handrail chat --save FILE`."
        raise GraphError([Problem(str(folder), 1, f"There are no tests in this folder. {advice}")])
    cases: list[Case] = []
    problems: list[Problem] = []
    for path in paths:
        try:
            cases += parse_cases(str(path), read_text(path), project)
        except GraphError as error:
            problems += error.problems
    if problems:
        raise GraphError(problems)
    return cases


def parse_cases(name: str, source: str, project: Project) -> list[Case]:
    document = Document(name, source, Unquoted)
    file = validate(document, ScriptFile)
    if problems := [document.problem(*mistake) for mistake in _mistakes(file, project)]:
        raise GraphError(problems)
    return [Case(_within(file, script), document, number) for number, script in enumerate(file.tests)]


def _within(file: Setting, script: Script) -> Script:
    merged = {"claims": file.claims | script.claims, "tools": file.tools | script.tools}
    inherited = {name: value for name, value in file.given.items() if name in Setting.model_fields}
    return script.model_copy(update=inherited | script.given | merged)


def _mistakes(file: ScriptFile, project: Project) -> Iterator[tuple[Location, str]]:
    graphs = project.graphs.values()
    steps = [step for graph in graphs for step in graph.steps.values()]
    tools = {each.call for step in steps if isinstance(step, Call) for each in (step, step.undo) if each}
    variables = {name for step in steps for name in step.sets}.union(
        *([*graph.fields, *graph.definition.inputs, *graph.definition.remember] for graph in graphs)
    )

    def unknown_tools(setting: Setting, *where: str | int) -> Iterator[tuple[Location, str]]:
        for tool in setting.tools.keys() - tools:
            yield [*where, "tools", tool], f"No graph calls `{tool}`. {suggest(tool, tools, 'Remove its stub.')}"

    yield from unknown_tools(file)
    for number, script in enumerate(file.tests):
        yield from unknown_tools(script, "tests", number)
        if any(script.name == earlier.name for earlier in file.tests[:number]):
            yield ["tests", number, "name"], "An earlier test in this file has this name. Rename one of them."
        if not any(turn.expect.given for turn in script.turns):
            yield ["tests", number], "This test expects nothing, so it proves nothing. Add `expect` to a turn."
        for index, turn in enumerate(script.turns):
            for name in turn.expect.state.keys() - variables:
                location: Location = ["tests", number, "turns", index, "expect", "state", name]
                yield location, f"No graph has the variable `{name}`. {suggest(name, variables)}"
