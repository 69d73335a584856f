"""`handrail chat`"""

import logging
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path

import msgspec
from anyio.from_thread import BlockingPortal, start_blocking_portal
from pydantic import ValidationError

from handrail import demo
from handrail.cli.waiting import explaining_a_wait
from handrail.errors import BadToken, Refusal, SetupError
from handrail.graphs.document import suggest
from handrail.settings import Settings
from handrail.testing.chatting import Answer, Chat, open_chat
from handrail.testing.reports import printable
from handrail.testing.sandbox import graph_faults
from handrail.testing.values import Unquoted, to_json, typed

_COMMANDS = {
    "/state": "show the variables",
    "/commands": "show what the last message was understood as",
    "/steps": "show what the agents did in the last turn",
    "/show WHAT": "show state, commands or steps after every turn, or stop showing it",
    "/new": "begin a new session of this chat",
    "/save FILE": "save the conversation so far as a test",
    "/help": "show this list",
    "/quit": "leave, as Ctrl-D does",
}
_VIEWS = ("commands", "steps", "state")


def run(arguments: Namespace) -> None:
    # Each failed call is shown in its turn, with the tool's own words.
    for name in ("handrail.agents", "mcp"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    files = _TestFiles(arguments.graphs or demo.GRAPHS)
    if arguments.save:
        files.require_free(arguments.save)
    claims = {name: typed(Unquoted(value)) for name, value in arguments.claim}
    opening = open_chat(Settings(os.environ, arguments.graphs, arguments.now), claims)
    # The event loop has a thread of its own, so that connections to tools stay alive while the author thinks.
    with start_blocking_portal() as portal, ExitStack() as stack:
        try:
            with explaining_a_wait():
                chat = stack.enter_context(portal.wrap_async_context_manager(opening))
        except BadToken as error:
            raise SetupError(f"{error} Change --claim.") from None
        for reason in chat.sandbox.closed_graphs(chat.caller):
            _show("!", f"{reason} Use --claim NAME=VALUE.")
        terminal = _Terminal(portal, chat, files, set(arguments.show))
        try:
            terminal.converse()
        finally:
            if arguments.save:
                terminal.save(arguments.save)


def _show(speaker: str, text: str) -> None:
    print(f"{speaker:4} {printable(text)}".replace("\n", "\n     "), flush=True)


def _lines() -> Iterator[str]:
    assert isinstance(sys.stdin, TextIOWrapper)
    if not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
        for line in filter(str.strip, sys.stdin):
            _show("you>", line.strip())
            yield line.strip()
        return
    with suppress(ImportError):
        import_module("readline")
    print("Type a message. /help lists the commands, and Ctrl-D leaves.")
    try:
        while True:
            yield from filter(None, [input("you> ").strip()])
    except (EOFError, KeyboardInterrupt):
        print()


class _TestFiles:
    def __init__(self, project: Path) -> None:
        self._project = project
        self._written: set[Path] = set()

    def require_free(self, path: Path) -> None:
        if path.resolve().parent == self._project.resolve():
            raise SetupError(f"{path} would be read as a graph. Save it in {self._project / 'tests'}.")
        if path.suffix.lower() not in (".yaml", ".yml"):
            raise SetupError(f"`handrail test` would pass over {path}. End its name with .yaml.")
        if path.exists() and path.resolve() not in self._written:
            raise SetupError(f"{path} exists already. Name another file.")

    def write(self, path: Path, source: str) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(source, encoding="utf-8")
        except OSError as error:
            print(source)
            raise SetupError(f"Cannot write {path}: {error.strerror}. The test is printed above.") from None
        self._written.add(path.resolve())


class _Terminal:
    def __init__(self, portal: BlockingPortal, chat: Chat, files: _TestFiles, shown: set[str]) -> None:
        self._portal, self._chat, self._files, self._shown = portal, chat, files, shown
        self._last: Answer | None = None

    def converse(self) -> None:
        for line in _lines():
            if line == "/quit":
                return
            try:
                self._obey(line) if line.startswith("/") else self._say(line)
            except (Refusal, SetupError) as error:
                _show("!", str(error))
            except ValidationError as error:
                _show("!", f"That message was not sent. {error.errors()[0]['msg']}.")

    def save(self, path: Path) -> None:
        self._files.require_free(path)
        recording = self._portal.call(self._chat.as_test, path.stem.replace("_", " "))
        self._files.write(path, recording.source)
        _show("", "\n".join([f"Saved as {path}.", *recording.notes]))

    def _say(self, text: str) -> None:
        turn = self._portal.start_task_soon(self._chat.say, text, lambda line: _show("...", line))
        try:
            self._last = answer = turn.result()
        except KeyboardInterrupt:
            turn.cancel()
            print()
            _show("!", "Stopped in the middle of a turn. A write that was sent may have been carried out.")
            raise
        for call, result in answer.calls:
            if result.status != "succeeded":
                _show("!", f"{call.tool}: {result.status.replace('_', ' ')}: {result.value or result.cause}")
        for fault in graph_faults(answer.status):
            _show("!", fault)
        _show("bot>", answer.reply.response)
        for view in filter(self._shown.__contains__, _VIEWS):
            self._view(view)
        if answer.reply.end_reason:
            _show("", f"The session has ended ({answer.reply.end_reason}). Another message begins a new one.")

    def _obey(self, line: str) -> None:
        command, _, argument = (part.strip() for part in line[1:].partition(" "))
        match command:
            case _ if command in _VIEWS:
                self._view(command)
            case "show" if argument in _VIEWS:
                self._shown ^= {argument}
                _show("", f"Shown after every turn: {', '.join(sorted(self._shown)) or 'only the reply'}.")
            case "show":
                _show("!", f"Write one of these after /show: {', '.join(_VIEWS)}.")
            case "new":
                self._chat.current = None
                _show("", "The next message begins a new session.")
            case "save" if argument:
                self.save(Path(argument).expanduser())
            case "save":
                _show("!", "Name the file, as in /save tests/booking.yaml.")
            case "help":
                _show("", "\n".join(f"{name:11} {meaning}" for name, meaning in _COMMANDS.items()))
            case _:
                names = [name.split()[0] for name in _COMMANDS]
                _show("!", f"There is no /{command}. {suggest(f'/{command}', names, '/help lists the commands.')}")

    def _view(self, view: str) -> None:
        lines = "\n".join(f"  {line}" for line in _view_lines(view, self._last)) if self._last else ""
        _show("", f"{view}:\n{lines}" if lines else f"{view}: none")


def _view_lines(view: str, answer: Answer) -> Iterator[str]:
    if view == "state":
        yield from (f"{name}: {to_json(value)}" for name, value in answer.status.state.items())
    elif view == "commands":
        for command in msgspec.to_builtins(answer.commands):
            details = (f"{key}={to_json(value)}" for key, value in command.items() if key not in ("is", "version"))
            yield " ".join([command["is"], *details])
    else:
        for entry in answer.status.logs:
            if entry.turn == answer.reply.turn:
                place = entry.node_context and f"at {entry.node_context}"
                parts = [entry.agent_action, entry.mcp_tool_name, place, entry.detail, entry.error_message]
                yield f"{entry.agent_role:13} {'  '.join(filter(None, parts))}"
