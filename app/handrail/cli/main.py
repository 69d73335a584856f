"""The arguments. Each command's module is imported only when it runs, so that `--help` is quick."""

import argparse
import sys
from datetime import datetime
from importlib import import_module
from pathlib import Path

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
    token.add_argument("--hours", type=_positive, default=12, metavar="N", help="its life (default: %(default)s)")

    prepare = commands.add_parser("prepare", help="check the graphs and fetch the language model, without serving")
    prepare.add_argument("--graphs", type=Path, metavar="DIR", help="graph files (default: the demo)")
    return parser


def main() -> None:
    arguments = _parser().parse_args()
    try:
        import_module(f"handrail.cli.{arguments.command}").run(arguments)
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
