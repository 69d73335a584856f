import pytest

from tests.support.fake_openai import fake_openai
from tests.support.model_chat import KEY, TABLE
from tests.support.model_chat import model as model
from tests.support.model_chat import site as site
from tests.support.model_chat import site_on_each_database as site_on_each_database

pytestmark = pytest.mark.anyio

RULED = TABLE + "boundaries: {rules: [No wagers.]}"


async def control(site, method, role="", body=None, tenant="north", roles=("operator",)):
    headers = site.headers(roles=roles, tenant=tenant)
    return await site.http.request(method, f"/control/models/{role}".rstrip("/"), json=body, headers=headers)


async def test_a_change_outlives_the_process_and_moves_only_its_own_tenant(site_on_each_database, model):
    site = site_on_each_database
    with fake_openai() as other:
        async with site.serving(RULED, model=model, WORKER_MODEL_BASE_URL=other.url):
            await control(site, "PUT", "critic", {"model": "replaced", "max_tokens": 20})
            await control(site, "PUT", "critic", {"endpoint": "worker", "model": "own", "temperature": 0.5})
        async with site.serving(RULED, model=model, WORKER_MODEL_BASE_URL=other.url):
            await site.chat(tenant="north").say("A table in the north", intent="Table")
            await site.chat(tenant="south").say("A table in the south", intent="Table")
            assert (await control(site, "GET", tenant="south")).json()["roles"]["critic"]["endpoint"] == "default"
    [north], [south] = other.asked("check_rules"), model.asked("check_rules")
    assert "north" in north.text
    assert [north.body[name] for name in ("model", "temperature", "max_completion_tokens")] == ["own", 0.5, 500]
    assert KEY not in str(north)
    assert ("south" in south.text, south.body["model"]) == (True, "gpt-5.6-luna")


async def test_a_reset_goes_back_to_the_environment_for_one_tenant(site, model):
    async with site.serving(TABLE, model=model, CRITIC_MODEL="usual"):
        for tenant in ("north", "south"):
            await control(site, "PUT", "critic", {"model": "own"}, tenant)
        assert (await control(site, "DELETE", "critic")).json()["roles"]["critic"]["model"] == "usual"
        assert (await control(site, "GET", tenant="south")).json()["roles"]["critic"]["model"] == "own"


async def test_settings_show_neither_keys_nor_addresses(site, model):
    async with site.serving(TABLE, model=model):
        response = await control(site, "GET")
    assert response.json()["endpoints"] == ["default"]
    assert KEY not in response.text
    assert "127.0.0.1" not in response.text


@pytest.mark.parametrize(("method", "role"), [("GET", ""), ("PUT", "critic"), ("DELETE", "critic")])
async def test_only_an_operator_is_let_in(site, model, method, role):
    async with site.serving(TABLE, model=model):
        assert (await control(site, method, role, {}, roles=())).status_code == 403


async def test_an_operator_cannot_bring_an_address_or_a_key(site, model):
    async with site.serving(TABLE, model=model):
        for body in ({"endpoint": model.url}, {"base_url": model.url}, {"api_key": "k"}, {"temperature": 9}):
            assert (await control(site, "PUT", "critic", body)).status_code == 422


async def test_a_role_without_a_model_cannot_be_changed(site):
    async with site.serving(TABLE):
        assert "OPENAI_API_KEY" in (await control(site, "PUT", "critic", {"model": "any"})).json()["detail"]
