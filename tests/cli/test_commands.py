import subprocess
import sys
import time
from pathlib import Path

import jwt
import pytest

from tests.support.server import handrail


def test_help_loads_no_heavy_library(sqlite_environment):
    command = [sys.executable, "-X", "importtime", "-m", "handrail", "--help"]
    result = subprocess.run(command, env=sqlite_environment, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "serve" in result.stdout and "argparse" in loaded
    assert loaded.isdisjoint({"fastapi", "numpy", "pydantic", "sqlalchemy"})


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["serve", "--port", "70000"], "0 to 65535"),
        (["serve", "--workers", "0"], "above 0"),
        (["serve", "--now", "2027-01-06T10:00"], "with its offset"),
        (["token", "--sub", ""], "not empty"),
    ],
)
def test_a_bad_argument_is_told_what_to_be(sqlite_environment, arguments, advice):
    result = handrail(*arguments, environment=sqlite_environment)
    assert result.returncode == 2 and advice in result.stderr


def test_a_token_carries_the_claims_that_were_asked_for(sqlite_environment):
    arguments = "--sub ada --permission read --permission write --role operator --tenant acme --hours 2".split()
    arguments += ["--claim", "phone=416-555-0142"]
    token = handrail("token", *arguments, environment=sqlite_environment).stdout.strip()
    claims = jwt.decode(token, sqlite_environment["HANDRAIL_JWT_SECRET"], ["HS256"])
    assert claims.pop("exp") == pytest.approx(time.time() + 7200, abs=60)
    assert claims.pop("phone") == "416-555-0142"
    assert claims == {"sub": "ada", "permissions": ["read", "write"], "roles": ["operator"], "tenant_id": "acme"}


def test_prepare_leaves_no_secret_or_database_to_end_up_in_an_image(sqlite_environment):
    del sqlite_environment["HANDRAIL_JWT_SECRET"]
    result = handrail("prepare", environment=sqlite_environment)
    assert result.returncode == 0 and "CalendarBooking" in result.stdout
    assert not Path(sqlite_environment["HANDRAIL_DATA_DIR"]).exists()


def test_prepare_fails_on_a_folder_without_graphs(sqlite_environment, tmp_path):
    result = handrail("prepare", "--graphs", tmp_path, environment=sqlite_environment)
    assert result.returncode == 1 and "holds no graph" in result.stderr
