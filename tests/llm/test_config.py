import subprocess
import sys

import pytest

from handrail.errors import SetupError
from handrail.llm.config import read_config
from handrail.settings import Settings


def config(**environment):
    return read_config(Settings(environment))


def test_without_a_key_or_an_address_no_role_has_a_model():
    assert not config(OPENAI_MODEL="any", OPENAI_API_KEY=" ").roles


def test_a_role_takes_its_own_settings_before_the_usual_ones():
    roles = config(
        OPENAI_API_KEY="k",
        OPENAI_MODEL="usual",
        CRITIC_MODEL="strict",
        CRITIC_MODEL_TEMPERATURE="0.2",
        CRITIC_MODEL_MAX_TOKENS="64",
    ).roles
    assert (roles["critic"].model, roles["critic"].temperature, roles["critic"].max_tokens) == ("strict", 0.2, 64)
    assert {roles[role].model for role in ("orchestrator", "worker", "evaluator")} == {"usual"}


def test_one_role_can_have_a_model_alone():
    assert list(config(EVALUATOR_MODEL_BASE_URL="http://127.0.0.1:1/v1").roles) == ["evaluator"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OPENAI_TIMEOUT_MS", "soon"),
        ("OPENAI_MAX_RETRIES", "-1"),
        ("OPENAI_BASE_URL", "localhost:8080"),
        ("OPENAI_BASE_URL", "http://localhost:port"),
        ("OPENAI_API_KEY", "sk-“quoted”"),
        ("WORKER_MODEL_TEMPERATURE", "nan"),
        ("FALLBACK_MODEL_API_KEY", "sk-with-no-address"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(name, value):
    with pytest.raises(SetupError, match=name) as error:
        config(**{"OPENAI_API_KEY": "k", name: value})
    assert value not in str(error.value)


def test_a_printed_config_holds_no_key():
    assert "sk-secret" not in repr(config(OPENAI_API_KEY="sk-secret", OPENAI_BASE_URL="http://me:sk-secret@localhost"))


def test_the_application_does_not_import_openai():
    script = "import sys, handrail.api.app; sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
