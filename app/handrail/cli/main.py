"""The arguments. Each command's module is imported only when it runs, so that `--help` is quick."""

import argparse
import os
import sys
from datetime import datetime
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path
from uuid import UUID

from handrail.errors import SetupError


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None:
        raise argparse.ArgumentTypeError("write a time with its offset, such as 2027-01-06T10:00:00-05:00")
    return moment


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("write a whole number above 0")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("write a number from 0 to 65535")
    return int(text)


def _claim(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals):
        raise argparse.ArgumentTypeError("write a name and a value, such as email=ada@example.com")
    return name, value


def _session_id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise argparse.ArgumentTypeError("write the sessionId of a reply, which is a UUID") from None


def _name(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("write a name that is not empty")
    return text


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="handrail", description="Serve conversations that get a task done.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="serve a folder of graphs, or the demo")
    serve.add_argument("--graphs", type=Path, metavar="DIR", help="graph files and mcp.json (default: the demo)")
    serve.add_argument("--host", default="127.0.0.1", metavar="H", help="default: %(default)s")
    serve.add_argument("--port", type=_port, default=8000, metavar="N", help="0 is any free one (default: 8000)")
    serve.add_argument("--workers", type=_positive, default=1, metavar="N", help="more than one needs PostgreSQL")
    serve.add_argument("--now", type=_moment, metavar="ISO-8601", help="the calendar that conversations see")

    token = commands.add_parser("token", help="print a token that this server accepts")
    token.add_argument("--sub", type=_name, default="developer", metavar="S", help="the user (default: %(default)s)")
    token.add_argument("--permission", action="append", default=[], metavar="P", help="may be repeated")
    token.add_argument("--role", action="append", default=[], metavar="R", help="may be repeated")
    token.add_argument("--tenant", type=_name, metavar="T", help="default: the default tenant")
    token.add_argument(
        "--claim", type=_claim, action="append", default=[], metavar="NAME=VALUE", help="may be repeated"
    )
    token.add_argument("--hours", type=_positive, default=12, metavar="N", help="its life (default: %(default)s)")

    prepare = commands.add_parser("prepare", help="check the graphs and fetch the language model, without serving")
    prepare.add_argument("--graphs", type=Path, metavar="DIR", help="graph files (default: the demo)")
    _add_authors_commands(commands)
    return parser


def _add_authors_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    def add(name: str, help: str, folder: str = "a folder of graphs (default: the demo)") -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=help, description=help)
        command.add_argument("graphs", type=Path, nargs="?", metavar="DIR", help=folder)
        return command

    init = commands.add_parser("init", help="write a small working project")
    init.add_argument("folder", type=Path, metavar="DIR")

    check = add("check", "report every problem of a project, as file:line")
    check.add_argument("--offline", action="store_true", help="do not ask the tool servers for their schemas")
    check.add_argument("--token", metavar="T", help="for servers that list their tools only to a caller")

    chat = add("chat", "talk to a project in the terminal")
    chat.add_argument(
        "--show", action="append", default=[], choices=["commands", "state", "steps"], help="may be repeated"
    )
    chat.add_argument("--save", type=Path, metavar="FILE", help="save the conversation as a test")
    chat.add_argument("--now", type=_moment, metavar="ISO-8601", help="the calendar that the conversation sees")
    chat.add_argument(
        "--claim", type=_claim, action="append", default=[], metavar="NAME=VALUE", help="of the user's token"
    )

    test = add("test", "run the conversation tests in DIR/tests")
    test.add_argument("-k", dest="only", metavar="WORDS", help="only the tests whose name holds these words")
    test.add_argument("--junit", type=Path, metavar="FILE", help="also write the results as JUnit XML")

    export = commands.add_parser("export", help="print a stored session as a conversation test")
    export.add_argument("session", type=_session_id, metavar="SESSION-ID")
    export.add_argument("--graphs", type=Path, metavar="DIR", help="the folder that was served (default: the demo)")

    graph = add("graph", "print graphs as Mermaid")
    graph.add_argument("--name", metavar="GRAPH", help="only this graph")

    commands.add_parser("schema", help="print the JSON Schema of a graph file, for editors")


def main() -> None:
    arguments = _parser().parse_args()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # For mcp.json: unlike the first Python on PATH, this one is sure to have the MCP SDK.
    os.environ.setdefault("HANDRAIL_PYTHON", sys.executable)
    try:
        import_module(f"handrail.cli.{arguments.command}").run(arguments)
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has left. Python would fail again at its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
