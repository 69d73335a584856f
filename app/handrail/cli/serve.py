"""`handrail serve`"""

import asyncio
import logging
import os
import signal
import socket
import sys
from argparse import Namespace
from contextlib import AsyncExitStack, nullcontext
from functools import partial

import uvicorn
from fastapi import FastAPI
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from handrail.api.app import create_app
from handrail.api.routes import PREFIX, guest_token
from handrail.assembly import Services, assemble
from handrail.cli.waiting import explaining_a_wait
from handrail.errors import SetupError
from handrail.settings import Settings

_SERVER_OPTIONS = {"access_log": False, "log_level": "warning", "server_header": False}


def run(arguments: Namespace) -> None:
    settings = Settings(dict(os.environ), arguments.graphs, arguments.now)
    if arguments.workers > 1 and not settings.database_url:
        raise SetupError("SQLite serves one process. Set DATABASE_URL to a PostgreSQL database, or drop --workers.")
    _configure_logging()
    config = uvicorn.Config(partial(_worker_app, settings), factory=True, workers=arguments.workers, **_SERVER_OPTIONS)  # type: ignore[arg-type]
    # Until uvicorn takes over. asyncio's own handler would wait for a download or the training to finish.
    signal.signal(signal.SIGINT, lambda *_: sys.exit(130))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with _bind(arguments.host, arguments.port) as listener:
        with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
            runner.run(_serve(settings, listener, serves_here=arguments.workers == 1))
        if arguments.workers > 1:
            _supervise(Multiprocess(config, sockets=[listener]))


def _supervise(workers: Multiprocess) -> None:
    workers.run()
    if any(worker.exitcode == STARTUP_FAILURE for worker in workers.processes):
        raise SetupError("A worker could not start. The log above has the cause.")


async def _serve(settings: Settings, listener: socket.socket, serves_here: bool) -> None:
    """With several workers this only proves the setup, so that a mistake is reported once and plainly."""
    async with AsyncExitStack() as stack:
        with explaining_a_wait():
            services = await stack.enter_async_context(assemble(settings, reloads=serves_here))
        try:
            listener.listen(2048)
        except OSError as error:
            # Two servers that start together can both bind a port, and only one can listen on it.
            host, port = listener.getsockname()[:2]
            raise _cannot_listen(host, port, error) from None
        print(_banner(services, listener), flush=True)
        if serves_here:
            server = uvicorn.Server(uvicorn.Config(create_app(lambda: nullcontext(services)), **_SERVER_OPTIONS))  # type: ignore[arg-type]
            # uvicorn raises the signal again once it has drained, which must not skip closing the services.
            signal.signal(signal.SIGTERM, server.handle_exit)
            signal.signal(signal.SIGINT, server.handle_exit)
            await server.serve([listener])


def _worker_app(settings: Settings) -> FastAPI:
    _configure_logging()
    return create_app(partial(assemble, settings, reloads=True))


def _configure_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    logging.getLogger("handrail.reloading").setLevel(logging.INFO)
    # The SDK's own log quotes results, and Handrail reports every failed call itself.
    logging.getLogger("mcp").setLevel(logging.CRITICAL)
    # It has a handler of its own, so each retry of a download would be told twice.
    logging.getLogger("huggingface_hub").propagate = False


def _bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise _cannot_listen(host, port, error) from None
    return listener


def _cannot_listen(host: str, port: int, error: OSError) -> SetupError:
    return SetupError(f"Cannot listen on {host}:{port}: {error.strerror}. Choose another with --port or --host.")


def _banner(services: Services, listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    graphs = services.catalog.project.graphs
    lines = [f"Handrail is listening on {address} ({len(graphs)} graph{'s' * (len(graphs) > 1)}). Docs: {address}/docs"]
    if services.guest_permissions is not None:
        lines += [
            "\nTry it as a guest, then add the reply's sessionId to the body as session_id to go on:\n",
            f"curl {address}{PREFIX}/message -H 'Content-Type: application/json' "
            f"-H 'Authorization: Bearer {guest_token(services).token}' "
            """-d '{"message": "I need landscaping service"}'\n""",
        ]
    return "\n".join(lines)
