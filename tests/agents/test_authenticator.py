import json
import time

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from starlette.responses import Response

from handrail.agents.authenticator import Authenticator, KeysUnavailable
from handrail.errors import BadToken, SetupError
from handrail.settings import Settings
from tests.support.tool_servers import Loopback

pytestmark = pytest.mark.anyio
SECRET = "a-secret-for-tests-" * 4
PROVIDER = {"HANDRAIL_JWT_ISSUER": "provider", "HANDRAIL_JWT_AUDIENCE": "handrail"}


def token(key=SECRET, algorithm="HS256", headers=None, **claims):
    claims = {"sub": "zoe", "exp": time.time() + 600} | claims
    return jwt.encode({name: value for name, value in claims.items() if value is not None}, key, algorithm, headers)


def authenticate(given):
    return Authenticator(Settings({"HANDRAIL_JWT_SECRET": SECRET})).authenticate(given)


async def test_claims_say_who_is_calling_and_what_they_may_do():
    caller = await authenticate(token(tenant_id=7, roles=["operator"], permissions=["a"], scope="b c"))
    assert (caller.sub, caller.tenant, caller.permissions, caller.may_inspect) == ("zoe", "7", {"a", "b", "c"}, True)
    assert caller.token not in repr(caller)
    plain = await authenticate(token())
    assert (plain.tenant, plain.permissions, plain.may_inspect) == ("default", set(), False)


@pytest.mark.parametrize(
    "fault",
    [
        {"key": "another-secret-" * 4},
        {"key": None, "algorithm": "none"},
        {"algorithm": "HS512"},
        {"exp": 1},
        {"exp": None},
        {"exp": float("inf")},
        {"nbf": 2**40},
        {"aud": "another-service"},
        {"sub": None},
        {"sub": " "},
        {"sub": "a\0b"},
        {"tenant_id": ""},
        {"tenant_id": ["a"]},
        {"roles": {"operator": False}},
        {"name": "\ud83d"},
    ],
    ids=ascii,
)
async def test_a_faulty_token_is_refused(fault):
    with pytest.raises(BadToken):
        await authenticate(token(**fault))


async def test_without_settings_a_private_secret_is_made_once(tmp_path):
    settings = Settings({"HANDRAIL_DATA_DIR": str(tmp_path)})
    assert (await Authenticator(settings).authenticate(Authenticator(settings).issue("zoe", 60))).sub == "zoe"
    assert (tmp_path / "jwt-secret").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("environment", "advice"),
    [
        ({"HANDRAIL_JWT_SECRET": "short"}, "at least 32"),
        ({"HANDRAIL_JWKS_URL": "http://127.0.0.1/keys"}, "HANDRAIL_JWT_ISSUER"),
        ({"HANDRAIL_JWKS_URL": "127.0.0.1/keys"} | PROVIDER, "not a web address"),
        ({"HANDRAIL_JWKS_URL": "http://127.0.0.1/keys", "HANDRAIL_JWT_SECRET": SECRET} | PROVIDER, "Keep one"),
    ],
)
def test_unsafe_settings_stop_the_start(environment, advice):
    with pytest.raises(SetupError, match=advice):
        Authenticator(Settings(environment))


class Provider(Loopback):
    def __init__(self):
        super().__init__()
        self.key, self.fetches = ec.generate_private_key(ec.SECP256R1()), 0
        public = jwt.algorithms.ECAlgorithm.to_jwk(self.key.public_key(), as_dict=True)
        self.page = json.dumps({"keys": [public | {"kid": "first"}]})

    async def keys(self, scope, receive, send):
        if scope["type"] == "http":
            self.fetches += 1
            await Response(self.page)(scope, receive, send)

    def token(self, **changes):
        usual = {"key": self.key, "algorithm": "ES256", "headers": {"kid": "first"}}
        return token(**usual | {"iss": "provider", "aud": "handrail"} | changes)


@pytest.fixture
async def provider():
    provider = Provider()
    await provider.serve(provider.keys)
    settings = Settings(PROVIDER | {"HANDRAIL_JWKS_URL": f"http://127.0.0.1:{provider.port}/keys"})
    provider.authenticate = Authenticator(settings).authenticate
    yield provider
    await provider.stop()


async def test_a_providers_tokens_are_verified_with_its_published_keys(provider):
    for _ in range(3):
        assert (await provider.authenticate(provider.token())).sub == "zoe"
    assert provider.fetches == 1
    for fault in [
        {"iss": "other"},
        {"aud": "other"},
        {"aud": None},
        {"key": ec.generate_private_key(ec.SECP256R1())},
        {"key": SECRET, "algorithm": "HS256"},
        {"headers": {"kid": "unknown"}},
    ]:
        with pytest.raises(BadToken):
            await provider.authenticate(provider.token(**fault))


@pytest.mark.parametrize("page", ["<h1>Sign in</h1>", '{"keys": []}', None])
async def test_a_provider_that_gives_no_keys_is_not_the_tokens_fault(provider, page):
    provider.page = page
    if page is None:
        await provider.stop()
    with pytest.raises(KeysUnavailable):
        await provider.authenticate(provider.token())
