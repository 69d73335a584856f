"""A real small model behind llama.cpp's server. `.ci/models` installs both."""

import os
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress

import httpx

from handrail.settings import Settings

FOLDER = Settings(os.environ).cache_dir / "test-models"
SERVER, WEIGHTS = FOLDER / "llama.cpp" / "bin" / "llama-server", FOLDER / "small.gguf"
PATIENCE_SECONDS = 120


@contextmanager
def running_llama():
    """Gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [SERVER, "--model", WEIGHTS, "--host", "127.0.0.1", "--port", str(port)]
    # On a busy machine, threads that wait for each other are slower than one.
    command += ["--ctx-size", "2048", "--parallel", "1", "--threads", "1"]
    with tempfile.TemporaryFile() as log, subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            address, deadline = f"http://127.0.0.1:{port}", time.monotonic() + PATIENCE_SECONDS
            while not _is_ready(address):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"llama-server did not start:\n{log.read().decode(errors='replace')}")
                time.sleep(0.1)
            yield address
        finally:
            process.kill()


def _is_ready(address):
    with suppress(httpx.TransportError):
        return httpx.get(f"{address}/health").is_success
    return False
