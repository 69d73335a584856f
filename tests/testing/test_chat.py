import os
import signal
import subprocess

import pytest

from tests.support.server import HANDRAIL, PATIENCE_SECONDS

NOW = ("--now", "2027-01-06T10:00:00Z")
CONVERSATION = """\
\ufeffI'd like to order 12 cups of coffee for Friday\r
yes
/steps
make it 2 cups
/state
/commands
/stat

yes
Open my locker
ada@example.com
432
4321
Open my locker
"""


def test_a_chat_shows_the_workings_and_is_saved_as_a_test_that_passes(cafe, command):
    os.environ["DATABASE_URL"] = "not an address"
    saved = cafe / "tests/my_chat.yaml"
    status, output = command("chat", cafe, *NOW, "--claim", "sub=7", "--save", saved, typed=CONVERSATION)
    assert status == 0
    for shown in [
        "you> I'd like to order 12 cups of coffee for Friday\n...  ",
        "order_create: failed: out of \\x1b[31mbeans",
        "worker        mcp_call  order_create  at pay  failed",
        "state:\n",
        "  price: 5.0\n",
        'SetValue name="cups" value=2',
        "There is no /stat. Did you mean `/state`?",
        "bot> Your code is 007.",
    ]:
        assert shown in output, output
    source = saved.read_text()
    assert "unsaved:" in source and "4321" not in source and source.startswith("# Turn 7 held a secret")
    assert "does not pass" not in source
    assert command("test", cafe, "-k", "my chat") == (0, "ok    my chat\n\n1 passed, 0 failed.\n")


@pytest.mark.parametrize(
    ("file", "message"),
    [("cafe/tests/old.yaml", "exists already"), ("cafe/a.yaml", "would be read as a graph"), ("a.txt", "with .yaml")],
)
def test_a_file_that_cannot_be_the_test_is_refused_before_the_chat(cafe, command, file, message):
    (cafe / "tests/old.yaml").write_text("mine")
    status, output = command("chat", cafe, "--save", file, typed="hello\n")
    assert status == 1 and message in output and "hello" not in output
    assert (cafe / "tests/old.yaml").read_text() == "mine"


def test_ctrl_c_still_saves_and_leaves_no_traceback(cafe, sqlite_environment):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    # A shell has its background jobs ignore Ctrl-C, and children inherit that.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*HANDRAIL, "chat", cafe, "--save", "a.yaml"], env=sqlite_environment, **pipes) as chat:
        print("Open my locker", file=chat.stdin, flush=True)
        next(line for line in chat.stdout if line.startswith("bot>"))
        chat.send_signal(signal.SIGINT)
        assert chat.wait(PATIENCE_SECONDS) == 130
        assert chat.stdout.read().strip() == "Saved as a.yaml."
