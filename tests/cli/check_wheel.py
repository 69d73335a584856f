"""`make check-wheel`: builds the wheel from the sdist, installs it in an empty environment, and books a visit."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from zipfile import ZipFile

from tests.cli.booking import UP_TO_THE_CONFIRMATION, WEDNESDAY, assert_booked
from tests.conftest import PASSED_ON
from tests.support.server import serving

ROOT = Path(__file__).parents[2]
PACKED_AS = {
    "app/handrail": "handrail",
    "db": "handrail/storage/migrations",
    "intent_graphs": "handrail/demo/intent_graphs",
}


def files_to_carry():
    for source, target in PACKED_AS.items():
        for path in (ROOT / source).rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith("."):
                yield f"{target}/{path.relative_to(ROOT / source).as_posix()}"


def check_wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--quiet", "--outdir", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    with ZipFile(wheel) as archive:
        missing = set(files_to_carry()) - set(archive.namelist())
    assert not missing, f"The wheel lacks {sorted(missing)}"

    venv.create(folder / "venv", with_pip=True)
    install = ["install", "--quiet", "--no-compile", "--constraint", ROOT / "constraints.txt", wheel]
    subprocess.run([folder / "venv/bin/pip", *install], check=True)
    environment = {name: value for name, value in os.environ.items() if name.startswith(PASSED_ON)}
    with serving("--now", WEDNESDAY, environment=environment, command=[folder / "venv/bin/handrail"]) as server:
        reply = server.converse(server.guest_token(), *UP_TO_THE_CONFIRMATION, "yes")
    assert_booked(reply)
    print(f"{wheel.name} booked a visit: {reply['response']}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        check_wheel(Path(temporary))
