"""The tutorial, followed to the letter. In its transcripts, a line of `...` stands for any output."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from tests.support.server import PATIENCE_SECONDS, serving

TUTORIAL = (Path(__file__).parents[2] / "docs/tutorial.md").read_text(encoding="utf-8")
BLOCK = re.compile(r"(?:Save this as\s+`(\S+)`:\n\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def assert_shows(output, shown):
    pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line + "\n") for line in shown.splitlines())
    assert re.fullmatch(pattern, output), f"The tutorial shows:\n{shown}\nThe command printed:\n{output}"


def run(command, shown, environment):
    if command.startswith("handrail serve"):
        # The one change: a free port, since 8000 may be taken.
        arguments = [str(Path(word).resolve()) if Path(word).exists() else word for word in shlex.split(command)[2:]]
        with serving(*arguments, environment=environment) as server:
            return server.wait_for(r"^Handrail is listening.*\n")[0].replace(server.address, "http://127.0.0.1:8000")
    typed = "".join(re.findall(r"^you> (.*\n)", shown, re.MULTILINE))
    options = {"env": environment, "capture_output": True, "text": True, "timeout": PATIENCE_SECONDS}
    result = subprocess.run(command, shell=True, input=typed, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_tutorial_leads_from_init_to_passing_tests(tmp_path, monkeypatch, sqlite_environment):
    monkeypatch.chdir(tmp_path)
    environment = sqlite_environment | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    commands = []
    for file, language, text in BLOCK.findall(TUTORIAL):
        if file:
            Path(file).write_text(text, encoding="utf-8")
            continue
        assert language == "console", f"This block is neither saved nor run:\n{text}"
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
            assert_shows(run(command, shown, environment), shown)
            commands.append(command.split()[1])
    assert commands == ["init", "test", "check", "chat", "test", "serve"]
