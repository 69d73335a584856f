"""The `handrail` command in a process of its own, as a user runs it."""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

HANDRAIL = (sys.executable, "-m", "handrail")
PREFIX = "/api/v1/chat/orchestrator"
PATIENCE_SECONDS = 120


def handrail(*arguments, environment, cwd=None):
    """Runs a command to its end."""
    command = [*HANDRAIL, *map(str, arguments)]
    return subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True, timeout=PATIENCE_SECONDS)


class Server:
    def __init__(self, process, log):
        self.process, self._log = process, log

    @property
    def output(self):
        return self._log.read_text()

    def wait_for(self, pattern):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := re.search(pattern, self.output, re.MULTILINE)):
            assert self.process.poll() is None and time.monotonic() < deadline, f"No `{pattern}` in:\n{self.output}"
            time.sleep(0.05)
        return found

    @property
    def address(self):
        return self.wait_for(r"listening on (\S+) ")[1]

    def stop(self, signal):
        self.process.send_signal(signal)
        return self.process.wait(PATIENCE_SECONDS)

    def guest_token(self):
        return httpx.post(f"{self.address}{PREFIX}/guest", timeout=PATIENCE_SECONDS).raise_for_status().json()["token"]

    def converse(self, token, *messages, session_id=None):
        """The reply to the last message. Each goes on a new connection, so any worker may get it."""
        for message in messages:
            response = httpx.post(
                f"{self.address}{PREFIX}/message",
                json={"message": message, "session_id": session_id},
                headers={"Authorization": f"Bearer {token}"},
                timeout=PATIENCE_SECONDS,
            )
            assert response.status_code == 200, response.text
            session_id = response.json()["sessionId"]
        return response.json()


@contextmanager
def serving(*arguments, environment, command=HANDRAIL):
    """Starts `handrail serve` on a free port, in an empty folder. `address` waits until it listens."""
    with tempfile.TemporaryDirectory() as folder, (log := Path(folder, "output")).open("w") as output:
        full_command = [*command, "serve", "--port", "0", *map(str, arguments)]
        process = subprocess.Popen(full_command, env=environment, cwd=folder, stdout=output, stderr=subprocess.STDOUT)
        try:
            yield Server(process, log)
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()
