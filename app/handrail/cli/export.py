"""`handrail export`"""

import asyncio
import os
import sys
from argparse import Namespace
from uuid import UUID

from handrail import demo
from handrail.assembly import field_types_of
from handrail.dialogue.scene import Catalog
from handrail.graphs.loading import load_project
from handrail.settings import Settings
from handrail.testing.history import read_exchanges, sessions_up_to
from handrail.testing.onlooker import look_on
from handrail.testing.recording import Recording, record


def run(arguments: Namespace) -> None:
    recording = asyncio.run(_export(Settings(os.environ, arguments.graphs), arguments.session))
    # Test files are UTF-8, whatever the terminal's encoding is.
    sys.stdout.buffer.write(recording.source.encode())
    for note in recording.notes:
        print(note, file=sys.stderr)


async def _export(settings: Settings, session_id: UUID) -> Recording:
    project = load_project(settings.graphs or demo.GRAPHS, field_types_of(settings.graphs))
    catalog = Catalog(project)
    async with look_on(settings) as database:
        exchanges = await read_exchanges(database, catalog, [session_id])
        if any(each.message.memory for each in exchanges):
            exchanges = await read_exchanges(database, catalog, await database.run(sessions_up_to, session_id))
    return await record(f"Session {session_id}", exchanges, settings, project)
