"""Understanding's one entrance."""

from handrail.dialogue.commands import Command
from handrail.graphs.loading import Project
from handrail.understanding.embeddings import Embedder
from handrail.understanding.local import LocalReader
from handrail.understanding.situation import Situation


class Interpreter:
    def __init__(self, project: Project, embedder: Embedder) -> None:
        self._local = LocalReader(project, embedder)

    async def read(self, text: str, situation: Situation, intent: str | None) -> tuple[Command, ...]:
        return self._local.read(text, situation, intent).commands
