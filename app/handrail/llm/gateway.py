"""The one way to a model: a role's own, then the fallback, within the time that a turn may wait."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from handrail.errors import DatabaseDown
from handrail.llm.completion import Completion
from handrail.llm.config import DEFAULT_ENDPOINT, Assignment, ModelConfig, Role
from handrail.llm.prompts import Prompt

if TYPE_CHECKING:
    from handrail.llm.client import Client

process_log = logging.getLogger(__name__)

ChangesOf = Callable[[str], Awaitable[Mapping[str, Mapping[str, Any]]]]
"""From a tenant to what its operators have changed, by role."""


@dataclass(frozen=True)
class Gateway:
    config: ModelConfig
    clients: Mapping[str, "Client"]
    changes_of: ChangesOf


class Consultation:
    """One turn's use of models. All its calls share one allowance of time, which tool calls do not use up."""

    def __init__(self, gateway: Gateway, tenant: str, record: Callable[[Role, str, Completion], None]) -> None:
        self._gateway, self._tenant, self._record = gateway, tenant, record
        self._seconds_left = gateway.config.seconds_a_turn

    def has(self, role: Role) -> bool:
        return role in self._gateway.config.roles

    async def ask(self, role: Role, prompt: Prompt) -> dict[str, Any] | None:
        """None if the role has no model, or if it is down, slow or talks nonsense."""
        if not self.has(role):
            return None
        config = self._gateway.config
        try:
            changes = await self._gateway.changes_of(self._tenant)
        except DatabaseDown:
            # The tenant may have moved away from the usual endpoint, and the turn may hold a write's only result.
            return None
        own = config.assignment(role, changes.get(role, {}))
        # A model that hangs must leave the fallback some time.
        completion = await self._complete(role, own, prompt, share=0.5 if config.fallback else 1)
        if completion.fault and config.fallback:
            completion = await self._complete(role, config.fallback, prompt, share=1)
        return completion.answer

    async def _complete(self, role: Role, assignment: Assignment, prompt: Prompt, share: float) -> Completion:
        began, completion = time.monotonic(), Completion(assignment.model, fault="No answer came in time")
        if self._seconds_left > 0:
            try:
                async with asyncio.timeout(self._seconds_left * share):
                    completion = await self._gateway.clients[assignment.endpoint].complete(assignment, prompt)
                self._seconds_left -= time.monotonic() - began
            except TimeoutError:
                self._seconds_left *= 1 - share
        if completion.fault:
            process_log.warning("%s at the endpoint `%s`: %s.", assignment.model, assignment.endpoint, completion.fault)
        self._record(role, prompt.name, completion)
        return completion


@asynccontextmanager
async def open_gateway(config: ModelConfig, changes_of: ChangesOf) -> AsyncIterator[Gateway]:
    clients = {}
    async with AsyncExitStack() as closing:
        for name, endpoint in config.endpoints.items():
            from handrail.llm.client import Client

            clients[name] = Client(endpoint, config.retries, name == DEFAULT_ENDPOINT)
            closing.push_async_callback(clients[name].close)
        yield Gateway(config, clients, changes_of)
