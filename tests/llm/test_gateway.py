import json
from contextlib import asynccontextmanager

import pytest

from handrail.errors import DatabaseDown
from handrail.llm.config import read_config
from handrail.llm.gateway import Consultation, open_gateway
from handrail.llm.prompts import build_prompt, object_of
from handrail.settings import Settings
from tests.support.fake_openai import HANG, HANG_UP, Raw, fake_openai
from tests.support.model_chat import KEY
from tests.support.model_chat import model as model

pytestmark = pytest.mark.anyio

PROMPT = build_prompt("judge_rule", object_of(holds={"type": "boolean"}), rule="Snow is white.")
TRUE = {"holds": True}


async def no_changes(tenant):
    return {}


@asynccontextmanager
async def one_turn(model, changes_of=no_changes, **settings):
    """Gives a function that asks, and the completions that were recorded."""
    config = read_config(Settings({"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": KEY} | settings))
    recorded = []
    async with open_gateway(config, changes_of) as gateway:
        consultation = Consultation(gateway, "tenant", lambda role, purpose, completion: recorded.append(completion))
        yield lambda: consultation.ask("evaluator", PROMPT), recorded


@pytest.mark.parametrize("content", ['{"holds": true}', '```json\n{"holds": true}\n```', 'So:\n```{"holds":true}```'])
async def test_plain_and_fenced_json_are_read(model, content):
    model.will_answer("judge_rule", content)
    async with one_turn(model) as (ask, _):
        assert await ask() == TRUE


@pytest.mark.parametrize(
    "answer",
    [
        "It holds.",
        '{"holds": tr',
        '{"holds": "yes"}',
        "[" * 5000,
        Raw(200, "<html>"),
        Raw(200, "[]"),
        Raw(200, '{"choices": [], "usage": {"prompt_tokens": "many"}}'),
        Raw(200, '{"choices": [{"message": {"content": null, "refusal": "No."}}]}'),
        Raw(404),
        Raw(500),
        HANG_UP,
    ],
    ids=lambda answer: repr(answer)[:20] if answer is not HANG_UP else "hang up",
)
async def test_a_fault_is_recorded_and_gives_no_answer(model, answer):
    model.will_answer("judge_rule", answer)
    async with one_turn(model, OPENAI_MAX_RETRIES="0") as (ask, recorded):
        assert await ask() is None
    assert [bool(each.fault) for each in recorded] == [True]


async def test_a_busy_endpoint_is_tried_again_as_often_as_configured(model):
    model.will_answer("judge_rule", Raw(429), TRUE, Raw(503), Raw(503), TRUE)
    async with one_turn(model, OPENAI_MAX_RETRIES="1") as (ask, _):
        assert [await ask(), await ask()] == [TRUE, None]


async def test_once_a_turn_has_used_its_time_nothing_more_is_sent(model):
    model.usual["judge_rule"] = HANG
    async with one_turn(model, OPENAI_TIMEOUT_MS="50") as (ask, recorded):
        assert [await ask(), await ask(), await ask()] == [None] * 3
    assert len(model.requests) <= 1
    assert {each.fault for each in recorded} == {"No answer came in time"}


@pytest.mark.parametrize("fault", [Raw(401), "nonsense", HANG], ids=["refuses", "nonsense", "hangs"])
async def test_the_fallback_answers_when_the_first_model_fails(model, fault):
    model.will_answer("judge_rule", fault)
    with fake_openai("sk-second") as second:
        second.will_answer("judge_rule", TRUE)
        settings = {"FALLBACK_MODEL": "spare", "FALLBACK_MODEL_BASE_URL": second.url}
        async with one_turn(model, FALLBACK_MODEL_API_KEY="sk-second", **settings) as (ask, recorded):
            assert await ask() == TRUE
    assert [(each.model, bool(each.fault)) for each in recorded] == [("gpt-5.6-luna", True), ("spare", False)]


async def test_another_endpoint_gets_none_of_the_default_endpoints_credentials(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_ORG_ID", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Proxy-Key: {KEY}\nAuthorization: Bearer {KEY}")
    with fake_openai() as other:
        other.will_answer("judge_rule", TRUE)
        async with one_turn(model, EVALUATOR_MODEL_BASE_URL=other.url) as (ask, _):
            assert await ask() == TRUE
    assert KEY not in str(other.requests)


async def test_a_redirect_is_not_followed(model):
    with fake_openai() as other:
        model.will_answer("judge_rule", Raw(307, headers=(("Location", f"{other.url}/chat/completions"),)))
        async with one_turn(model) as (ask, _):
            assert await ask() is None
    assert not other.requests


async def test_an_error_that_quotes_the_key_is_not_logged(model, caplog):
    model.will_answer("judge_rule", Raw(401, json.dumps({"error": {"message": f"Incorrect key {KEY}"}})))
    async with one_turn(model) as (ask, recorded):
        await ask()
    assert "answered 401" in caplog.text
    assert KEY not in caplog.text + str(recorded)


@pytest.mark.parametrize(
    ("name", "extras"),
    [
        ("gpt-5.6-luna", {"temperature", "reasoning_effort"}),
        ("gpt-6-sol", set()),
        ("openai/o3", set()),
        ("llama3.2", {"temperature"}),
    ],
)
async def test_each_family_gets_the_parameters_that_it_accepts(model, name, extras):
    model.will_answer("judge_rule", TRUE)
    async with one_turn(model, OPENAI_MODEL=name) as (ask, _):
        assert await ask() == TRUE
    assert set(model.requests[0].body) & {"temperature", "reasoning_effort"} == extras


async def test_nothing_is_sent_while_the_tenants_choice_of_endpoint_cannot_be_read(model):
    async def unreadable(tenant):
        raise DatabaseDown

    async with one_turn(model, unreadable) as (ask, _):
        assert await ask() is None
    assert not model.requests
