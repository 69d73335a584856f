import re
from pathlib import Path

import pytest

from tests.support.server import handrail

ROOT = Path(__file__).parents[2]
PROJECTS = {"demo": []} | {path.parent.name: [str(path.parent)] for path in ROOT.glob("examples/*/README.md")}


@pytest.mark.parametrize("project", sorted(PROJECTS))
def test_a_project_is_sound_and_its_tests_reach_everything(project, sqlite_environment):
    checked = handrail("check", *PROJECTS[project], environment=sqlite_environment)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    tested = handrail("test", *PROJECTS[project], environment=sqlite_environment)
    assert tested.returncode == 0, tested.stdout + tested.stderr
    assert re.search(r"Reached (\d+) of \1 nodes and (\d+) of \2 transitions", tested.stdout), tested.stdout
