"""The composition root: the one place that knows how the parts fit together."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from handrail import demo
from handrail.agents.authenticator import INSPECT, Authenticator, Caller
from handrail.agents.consulting import require_models
from handrail.agents.critic import Critic
from handrail.agents.evaluator import Evaluator
from handrail.agents.orchestrator import Orchestrator
from handrail.agents.worker import Worker
from handrail.demo.server import back_office
from handrail.dialogue.scene import Catalog
from handrail.errors import SetupError
from handrail.extensions.loading import Extensions, load_extensions
from handrail.extensions.server import FunctionServer
from handrail.fields import FIELD_TYPES
from handrail.fields.base import FieldType
from handrail.finishing import Finisher
from handrail.graphs.loading import Project, load_project
from handrail.llm.config import ModelConfig, read_config
from handrail.llm.gateway import open_gateway
from handrail.reloading.reloader import Reloader, is_reloading_on
from handrail.settings import Settings
from handrail.storage.database import Database, open_database
from handrail.storage.graph_versions import store_versions
from handrail.storage.model_changes import read_changes
from handrail.tools.config import load_servers
from handrail.tools.server import InProcess
from handrail.tools.toolbox import Servers, Toolbox, open_toolbox
from handrail.turns.inspection import Inspector
from handrail.turns.summarising import summarising
from handrail.turns.turns import Turns
from handrail.understanding.embeddings import Embedder
from handrail.understanding.interpreter import Interpreter


@dataclass(frozen=True)
class Services:
    authenticator: Authenticator
    turns: Turns
    inspector: Inspector
    database: Database
    catalog: Catalog
    guest_permissions: tuple[str, ...] | None
    """None where guests are not let in."""
    models: ModelConfig
    finisher: Finisher
    """Run a turn in it, and a cancelled caller cannot cut a write short."""


@asynccontextmanager
async def assemble(
    settings: Settings, stand_in: Toolbox | None = None, *, added: Extensions | None = None, reloads: bool = False
) -> AsyncIterator[Services]:
    """With a `stand_in`, it takes every tool call, and no tool server is reached."""
    folder = settings.graphs or demo.GRAPHS
    reloader = Reloader(folder) if reloads and is_reloading_on(settings) else None
    project = load_project(folder, field_types_of(folder, added))
    models = read_config(settings)
    require_models(project, models)
    authenticator = Authenticator(settings)
    servers = {} if stand_in else tool_servers_of(settings, authenticator, added)
    catalog = Catalog(project)
    async with open_database(settings) as database:
        embedder = Embedder(settings)
        interpreter = Interpreter(project, embedder)
        await _store(project, database)
        async with (
            open_toolbox(servers) as toolbox,
            open_gateway(models, lambda tenant: database.run(read_changes, tenant)) as gateway,
            summarising(database, catalog, gateway) as after_turn,
            Finisher() as finisher,
        ):

            def orchestrator_for(project: Project, interpreter: Interpreter) -> Orchestrator:
                # A catalog of its own, so that a turn in hand keeps the graphs that it began with.
                own = replace(catalog, project=project)
                return Orchestrator(own, interpreter, Critic(own), Worker(stand_in or toolbox), Evaluator(), gateway)

            async def serve(revised: Project) -> None:
                await _store(revised, database)
                relearned = await asyncio.to_thread(Interpreter, revised, embedder)
                turns.orchestrator, catalog.project = orchestrator_for(revised, relearned), revised

            turns = Turns(database, catalog, orchestrator_for(project, interpreter), settings.now, after_turn)
            guests = _demo_permissions(project) if settings.graphs is None and authenticator.can_issue else None
            inspector = Inspector(database, catalog)
            async with reloader.following(project, models, serve) if reloader else nullcontext():
                yield Services(authenticator, turns, inspector, database, catalog, guests, models, finisher)


async def _store(project: Project, database: Database) -> None:
    graphs = project.graphs.values()
    rows = [{"version": each.version, "name": each.name, "source": each.document.source} for each in graphs]
    await database.run(store_versions, rows)


def field_types_of(folder: Path | None, added: Extensions | None = None) -> Mapping[str, FieldType]:
    """The built-in types, and those in the folder's `extensions.py`. A mistake in that file is a GraphError."""
    return {**FIELD_TYPES, **_extensions(folder, added).field_types}


def tool_servers_of(
    settings: Settings, authenticator: Authenticator | None = None, added: Extensions | None = None
) -> Servers:
    """For `open_toolbox`: the servers in `mcp.json` or the demo's, and one for the functions in `extensions.py`."""

    async def identify(token: str | None) -> Caller:
        # Not made beforehand, because listing tools should not leave a secret in the data folder.
        return await (authenticator or Authenticator(settings)).authenticate(token)

    servers: Servers
    if settings.graphs:
        servers = load_servers(settings.graphs, settings.environment)
    else:
        office = back_office(settings.data_file("back-office.db"), identify, settings.now)
        servers = {"backoffice": InProcess(office, forward_token=True)}
    if not (tools := _extensions(settings.graphs, added).tools):
        return servers
    if FunctionServer.name in servers:
        raise SetupError(f"`{FunctionServer.name}` is the server of your functions. Rename the one in mcp.json.")
    return {**servers, FunctionServer.name: FunctionServer(tools, identify)}


def _extensions(folder: Path | None, added: Extensions | None) -> Extensions:
    return load_extensions(folder or demo.GRAPHS) | (added or Extensions())


def _demo_permissions(project: Project) -> tuple[str, ...]:
    return tuple(sorted({INSPECT}.union(*(graph.definition.permissions for graph in project.graphs.values()))))
