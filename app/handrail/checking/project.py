"""Every problem of a project. One that stops a start does not hide the others."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from handrail import demo
from handrail.agents.consulting import require_models
from handrail.assembly import field_types_of, tool_servers_of
from handrail.checking.calls import call_findings
from handrail.checking.examples import shared_examples
from handrail.checking.listing import Listing
from handrail.graphs.document import Document, GraphError, Problem, read_text
from handrail.graphs.loading import Project, survey_project
from handrail.llm.config import read_config
from handrail.settings import Settings
from handrail.tools.config import ServerConfig
from handrail.tools.toolbox import Servers


@dataclass(frozen=True)
class Report:
    project: Project
    problems: list[Problem]


async def check_project(settings: Settings, token: str | None = None, offline: bool = False) -> Report:
    folder = settings.graphs or demo.GRAPHS
    project, problems = _survey(folder)
    problems += shared_examples(project.graphs.values())
    with _noting(problems):
        require_models(project, read_config(settings))
    # The demo's back office makes a database, and a check should leave nothing behind.
    with _noting(problems), TemporaryDirectory() as data:
        servers = tool_servers_of(replace(settings, environment={"HANDRAIL_DATA_DIR": data, **settings.environment}))
        listing = Listing(servers)
        if not offline:
            problems += _unheard(folder / "mcp.json", servers, await listing.fetch(token))
        for graph in project.graphs.values():
            problems += [graph.document.problem(*finding) for finding in call_findings(graph, listing)]
    return Report(project, sorted(set(problems)))


@contextmanager
def _noting(problems: list[Problem]) -> Iterator[None]:
    try:
        yield
    except GraphError as error:
        problems += error.problems


def _survey(folder: Path) -> tuple[Project, list[Problem]]:
    try:
        field_types = field_types_of(folder)
    except GraphError as error:
        project, problems = survey_project(folder)
        # The broken file may well define these types.
        return project, [*error.problems, *(each for each in problems if "is not a field type" not in each.message)]
    return survey_project(folder, field_types)


def _unheard(path: Path, servers: Servers, causes: Mapping[str, str]) -> Iterator[Problem]:
    for name, cause in causes.items():
        server = cast(ServerConfig, servers[name])  # The others are in this process, and always answer.
        if "refused" in cause:
            advice = "Give a token that it accepts with --token" if server.forward_token else "Check its `headers`"
        elif server.command:
            advice = "See that its `command` and `args` start an MCP server"
        else:
            advice = "Start it, or correct its `url`"
        document = Document(str(path), read_text(path).replace("\t", " "))
        yield document.problem(["mcpServers", name], f"{cause}, so its tools were not checked. {advice}.")
