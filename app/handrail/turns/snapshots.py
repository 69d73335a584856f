"""A conversation to and from its rows: variables in `orchestrator_state`, and the rest in `session_context`."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID, uuid4

import msgspec
from msgspec.structs import replace

from handrail.dialogue.conversation import Conversation
from handrail.dialogue.scene import Catalog
from handrail.dialogue.variables import name_in
from handrail.graphs.loading import parse_graph
from handrail.storage.database import Database
from handrail.storage.graph_versions import read_version
from handrail.storage.sessions import StoredSession

FORMAT = 1


class _Context(msgspec.Struct):
    format: int
    conversation: Conversation


_decode_context = msgspec.json.Decoder(_Context).decode


async def restore(stored: StoredSession, catalog: Catalog, database: Database) -> Conversation:
    """Also brings the graph versions that the conversation began with into the catalog."""
    conversation = _decode_context(stored.context).conversation
    runs = {run.number: run for run in conversation.all_runs}
    for number, name, value in stored.variables:
        if value is not None:
            runs[number].values[name] = value
    for run in runs.values():
        for name, version in {run.graph: run.version, **run.family}.items():
            await recall_version(name, version, catalog, database)
    return conversation


def memory_in(context: str | None) -> dict[str, Any]:
    return _decode_context(context).conversation.memory if context else {}


async def recall_version(name: str, version: str, catalog: Catalog, database: Database) -> None:
    if version not in catalog.versions:
        catalog.versions[version] = parse_graph(
            name, await database.run(read_version, version), catalog.project.field_types
        )


def context_of(conversation: Conversation) -> Any:
    runs, finished = ([replace(run, values={}) for run in runs] for runs in (conversation.runs, conversation.finished))
    return _Context(FORMAT, replace(conversation, runs=runs, finished=finished))


def _differs(new: Any, old: Any) -> bool:
    # To Python, 1 equals both true and 1.0.
    return new is not old and msgspec.json.encode(new) != msgspec.json.encode(old)


def changed_state(
    session_id: UUID, before: Conversation, after: Conversation, catalog: Catalog
) -> Iterator[dict[str, Any]]:
    old_runs = {run.number: run for run in before.all_runs}
    for run in after.all_runs:
        old, graph = old_runs.get(run.number), catalog.versions[run.version]
        old_values, checked_since = (old.values, set(old.unchecked) - set(run.unchecked)) if old else ({}, set())
        for name in old_values.keys() | run.values.keys():
            if _differs(value := run.values.get(name), old_values.get(name)) or name in checked_since:
                node = next(
                    (each.node for each in reversed(run.trail) if name in each.replaced), (old or run).place.node
                )
                yield {
                    "id": uuid4(),
                    "session_id": session_id,
                    "run": run.number,
                    "key": name,
                    "value": value,
                    "source": "user" if name_in(name) in graph.given else "worker",
                    "node_context": node,
                    "validated": value is not None and name not in run.unchecked,
                }
