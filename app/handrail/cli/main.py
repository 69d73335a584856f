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


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="handrail", description="Serve conversations that get a task done.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="serve a folder of graphs, or the demo")
    serve.add_argument("--graphs", type=Path, metavar="DIR", help="graph files and mcp.json (default: the demo)")
    serve.add_argument("--host", default="127.0.0.1", metavar="H", help="default: %(default)s")
    serve.add_argument("--port", type=int, default=8000, metavar="N", help="0 takes a free one (default: %(default)s)")
    serve.add_argument("--workers", type=_positive, default=1, metavar="N", help="more than one needs PostgreSQL")
    serve.add_argument("--now", type=_moment, metavar="ISO-8601", help="the calendar that conversations see")

    token = commands.add_parser("token", help="print a token that this server accepts")
    token.add_argument("--sub", default="developer", metavar="S", help="default: %(default)s")
    token.add_argument("--permission", action="append", default=[], metavar="P", help="may be repeated")
    token.add_argument("--role", action="append", default=[], metavar="R", help="may be repeated")
    token.add_argument("--tenant", metavar="T")
    token.add_argument("--hours", type=_positive, default=12, metavar="N", help="its life (default: %(default)s)")
    return parser


def main() -> None:
    arguments = _parser().parse_args()
    try:
        import_module(f"handrail.cli.{arguments.command}").run(arguments)
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
