"""Puts a folder's changes into service, and tells the log what became of them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from handrail.errors import DatabaseDown, SetupError
from handrail.graphs.document import Problem
from handrail.graphs.loading import Project
from handrail.llm.config import ModelConfig
from handrail.reloading.revision import changed_names, revise
from handrail.reloading.watching import READ_ONCE, at_rest, stamps_of
from handrail.settings import Settings

log = logging.getLogger(__name__)

_SWITCH = {"true": True, "1": True, "false": False, "0": False}


def is_reloading_on(settings: Settings) -> bool:
    if (value := (settings.get("HANDRAIL_RELOAD") or "true").lower()) not in _SWITCH:
        raise SetupError(f"HANDRAIL_RELOAD cannot be `{value}`. Use true or false.")
    return _SWITCH[value]


class Reloader:
    def __init__(self, folder: Path) -> None:
        """Make it before the folder is first read, so that a change during the start is not missed."""
        self._folder, self._stamps = folder, stamps_of(folder)
        self._troubled: set[str] = set()

    @asynccontextmanager
    async def following(
        self, project: Project, models: ModelConfig, serve: Callable[[Project], Awaitable[None]]
    ) -> AsyncIterator[None]:
        log.info("Following changes to %s.", self._folder)
        task = asyncio.create_task(self._follow(project, models, serve))
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def _follow(self, project: Project, models: ModelConfig, serve: Callable[[Project], Awaitable[None]]) -> None:
        seen, waiting = self._stamps, None
        async for stamps in at_rest(self._folder):
            if stamps == seen:
                continue
            try:
                revised, problems = await asyncio.to_thread(revise, project, self._folder, models)
                if await asyncio.to_thread(stamps_of, self._folder) != stamps:
                    continue
                if changes := _changes(project, revised):
                    await serve(revised)
                    log.info("Reloaded: %s.", ", ".join(changes))
                project = revised
                self._tell(problems)
            except DatabaseDown:
                if waiting != stamps:
                    log.warning("The changes wait for the database, which must store them first.")
                waiting = stamps
                continue
            except SetupError as error:
                self._troubled.add(str(self._folder))
                log.error("%s The last good graphs are still served.", error)
            except Exception:
                self._troubled.add(str(self._folder))
                log.exception("The changes could not be loaded. The last good graphs are still served.")
            for name in READ_ONCE:
                if stamps and stamps.get(name) != self._stamps.get(name):
                    log.warning("%s has changed. Restart Handrail to use it.", self._folder / name)
            seen, self._stamps = stamps, stamps or self._stamps

    def _tell(self, problems: list[Problem]) -> None:
        if problems:
            lines = "\n".join(map(str, problems))
            log.error("Changes are held back, and the last good versions are still served:\n%s", lines)
        before, self._troubled = self._troubled, {each.file for each in problems}
        for file in sorted(before - self._troubled):
            log.info("%s has no problems any more.", file)


def _changes(before: Project, after: Project) -> list[str]:
    changes = [
        f"{name} {'added' if name not in before.graphs else 'changed' if name in after.graphs else 'removed'}"
        for name in changed_names(before.graphs, after.graphs)
    ]
    wordings = [{key: text.source for key, text in each.wording.items()} for each in (before, after)]
    return changes + ["the wording changed"] * (wordings[0] != wordings[1])
