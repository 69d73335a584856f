import json
import shutil
import signal
import socket
import subprocess

import httpx
import pytest

from tests.cli.booking import UP_TO_THE_CONFIRMATION, WEDNESDAY, assert_booked
from tests.conftest import needs
from tests.support.postgres import free_port
from tests.support.server import PREFIX, handrail, serving

GREETING = """\
name: Greeting
description: Say hello
examples: [Greet me]
permissions: [greet]
start: hello
nodes:
  hello:
    actions:
      - say: Hello, {{ user.sub }}!
"""


def refusal(*arguments, environment):
    """What a start that must fail says."""
    result = handrail("serve", "--port", "0", *arguments, environment=environment)
    assert (result.returncode, result.stdout) == (1, "")
    assert "Traceback" not in result.stderr
    return result.stderr


def test_the_printed_curl_line_starts_a_booking_and_ctrl_c_ends_the_server(sqlite_environment):
    needs(shutil.which("curl"), "curl is not installed")
    del sqlite_environment["HANDRAIL_JWT_SECRET"]
    with serving(environment=sqlite_environment) as server:
        line = server.wait_for(r"^curl .*'$")[0]
        printed = subprocess.run(line, shell=True, env=sqlite_environment, capture_output=True, check=True).stdout
        assert json.loads(printed)["intent"] == "CalendarBooking"
        assert server.address.startswith("http://127.0.0.1:")
        assert server.stop(signal.SIGINT) == 0
        assert "Traceback" not in server.output


def test_a_booking_begun_before_a_restart_is_finished_after_it(environment):
    with serving("--now", WEDNESDAY, environment=environment) as server:
        token = server.guest_token()
        asked = server.converse(token, *UP_TO_THE_CONFIRMATION)
        assert asked["awaiting"]["values"]["desired_date"] == "2027-01-12"
        assert server.stop(signal.SIGTERM) == 0
        assert "Traceback" not in server.output
    with serving("--now", WEDNESDAY, environment=environment) as server:
        assert_booked(server.converse(token, "yes", session_id=asked["sessionId"]))


def test_two_workers_book_a_visit_and_stop_together(sqlite_environment, cluster):
    environment = sqlite_environment | {"DATABASE_URL": cluster.new_database()}
    with serving("--workers", 2, "--now", WEDNESDAY, environment=environment) as server:
        assert_booked(server.converse(server.guest_token(), *UP_TO_THE_CONFIRMATION, "yes"))
        assert server.stop(signal.SIGTERM) == 0
        assert "Traceback" not in server.output
        with pytest.raises(httpx.ConnectError):
            httpx.get(f"{server.address}/health")


def test_a_folder_of_graphs_takes_the_token_commands_tokens_and_no_guests(sqlite_environment, tmp_path):
    (tmp_path / "greeting.yaml").write_text(GREETING)
    del sqlite_environment["HANDRAIL_JWT_SECRET"]
    token = handrail("token", "--sub", "ada", "--permission", "greet", environment=sqlite_environment).stdout.strip()
    with serving("--graphs", tmp_path, environment=sqlite_environment) as server:
        assert server.converse(token, "Greet me")["response"] == "Hello, ada!"
        assert httpx.post(f"{server.address}{PREFIX}/guest").status_code == 404
        assert "Bearer" not in server.output


@pytest.mark.parametrize(("interruption", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 0)])
def test_a_slow_first_start_is_explained_and_can_be_interrupted(sqlite_environment, tmp_path, interruption, status):
    with socket.create_server(("127.0.0.1", 0)) as silent_hub:
        hub = {"HF_HOME": str(tmp_path / "hub"), "HF_ENDPOINT": f"http://127.0.0.1:{silent_hub.getsockname()[1]}"}
        with serving(environment=without_a_model(sqlite_environment) | hub) as server:
            server.wait_for("A first start downloads")
            server.process.send_signal(interruption)
            assert server.process.wait(8) == status
            assert "Traceback" not in server.output


def without_a_model(environment):
    return {name: value for name, value in environment.items() if not name.startswith(("HF_", "HANDRAIL_EMBEDDING"))}


def test_an_unreachable_model_hub_is_named_with_the_way_round_it(sqlite_environment, tmp_path):
    hub = {"HF_HOME": str(tmp_path / "hub"), "HF_ENDPOINT": f"http://127.0.0.1:{free_port()}"}
    said = refusal(environment=without_a_model(sqlite_environment) | hub)
    assert "Cannot download" in said and "HANDRAIL_EMBEDDING_MODEL" in said


def test_a_port_in_use_is_named(sqlite_environment):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1:{port}" in refusal("--port", port, environment=sqlite_environment)


def test_several_workers_need_postgresql(sqlite_environment):
    assert "DATABASE_URL" in refusal("--workers", 2, environment=sqlite_environment)


@pytest.mark.parametrize("scheme", ["postgresql", "mysql"])
def test_a_bad_database_address_is_reported_without_its_password(sqlite_environment, scheme):
    url = f"{scheme}://ada:opensesame@127.0.0.1:{free_port()}/handrail"
    said = refusal(environment=sqlite_environment | {"DATABASE_URL": url})
    assert "DATABASE_URL" in said and "opensesame" not in said


def test_a_broken_graph_is_reported_with_its_line(sqlite_environment, tmp_path):
    (tmp_path / "greeting.yaml").write_text(GREETING.replace("start: hello", "start: helo"))
    said = refusal("--graphs", tmp_path, environment=sqlite_environment)
    assert "greeting.yaml:5:" in said and "Did you mean `hello`?" in said
