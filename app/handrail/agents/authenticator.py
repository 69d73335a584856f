"""The authenticator: who is calling, and whether they may use a graph. It uses no model."""

import asyncio
import logging
import os
import secrets
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import jwt
import msgspec
from filelock import FileLock

from handrail.errors import BadToken, MissingPermission, Refusal, SetupError
from handrail.graphs.graph import Graph
from handrail.settings import Settings

process_log = logging.getLogger(__name__)

DEFAULT_TENANT = "default"
INSPECT = "handrail:inspect"
OPERATOR = "operator"
_SHORTEST_SECRET = 32
_LONGEST_NAME = 255
_PUBLIC_KEY_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"]


class KeysUnavailable(Refusal):
    """Not a 401, at which a client would throw a good token away."""

    status, title = 503, "Signing keys unavailable"


class _KeyClient(jwt.PyJWKClient):
    def get_signing_keys(self, refresh: bool = False) -> list[jwt.PyJWK]:
        try:
            return super().get_signing_keys(refresh)
        except (jwt.PyJWTError, OSError, ValueError) as error:
            process_log.warning("No keys from HANDRAIL_JWKS_URL: %s", error)
            raise KeysUnavailable("The identity provider's keys cannot be fetched. Try again shortly.") from None


@dataclass(frozen=True, slots=True)
class Caller:
    sub: str
    tenant: str
    roles: frozenset[str]
    permissions: frozenset[str]
    claims: dict[str, Any] = field(repr=False)
    token: str = field(repr=False)

    @property
    def may_inspect(self) -> bool:
        return INSPECT in self.permissions or OPERATOR in self.roles

    def may_use(self, graph: Graph) -> bool:
        return self.permissions.issuperset(graph.definition.permissions) and not self._missing_claims(graph)

    def _missing_claims(self, graph: Graph) -> list[str]:
        return [
            claim
            for name, claim in graph.from_token.items()
            if not graph.fields[name].optional
            and ((value := self.claims.get(claim)) in (None, "") or graph.fitted(name, value) is None)
        ]

    def require(self, graph: Graph) -> None:
        if claims := self._missing_claims(graph):
            raise MissingPermission(
                f"{graph.name} needs claims that this token lacks, or has in another form: {', '.join(claims)}."
            )
        if not self.may_use(graph):
            missing = ", ".join(sorted(set(graph.definition.permissions) - self.permissions))
            raise MissingPermission(f"{graph.name} needs permissions that this token lacks: {missing}.")


class Authenticator:
    def __init__(self, settings: Settings) -> None:
        url = settings.get("HANDRAIL_JWKS_URL")
        self._issuer, self._audience = settings.get("HANDRAIL_JWT_ISSUER"), settings.get("HANDRAIL_JWT_AUDIENCE")
        if url and not (self._issuer and self._audience):
            raise SetupError("HANDRAIL_JWKS_URL needs HANDRAIL_JWT_ISSUER and HANDRAIL_JWT_AUDIENCE. Set both.")
        if url and settings.get("HANDRAIL_JWT_SECRET"):
            raise SetupError("HANDRAIL_JWKS_URL and HANDRAIL_JWT_SECRET are both set. Keep one.")
        if url and not url.startswith(("https://", "http://")):
            raise SetupError("HANDRAIL_JWKS_URL is not a web address. Begin it with https://.")
        self._keys = _KeyClient(url, timeout=5) if url else None
        self._secret = "" if url else settings.get("HANDRAIL_JWT_SECRET") or _stored_secret(settings)
        if not url and len(self._secret.encode()) < _SHORTEST_SECRET:
            raise SetupError(f"HANDRAIL_JWT_SECRET is too easy to guess. Use at least {_SHORTEST_SECRET} characters.")

    @property
    def can_issue(self) -> bool:
        return self._keys is None

    def issue(
        self,
        sub: str,
        seconds: int,
        permissions: Iterable[str] = (),
        roles: Iterable[str] = (),
        tenant: str | None = None,
        extra: Mapping[str, Any] | None = None,
    ) -> str:
        if not self.can_issue:
            raise SetupError("With HANDRAIL_JWKS_URL set, tokens come from your identity provider. Get one there.")
        claims = {"sub": sub, "exp": int(time.time()) + seconds, "permissions": list(permissions), "roles": list(roles)}
        claims |= {"tenant_id": tenant, "iss": self._issuer, "aud": self._audience}
        return jwt.encode(
            {**(extra or {}), **{name: value for name, value in claims.items() if value}}, self._secret, "HS256"
        )

    async def authenticate(self, token: str | None) -> Caller:
        if not token:
            raise BadToken("Send a token in the header `Authorization: Bearer TOKEN`.")
        try:
            key = await asyncio.to_thread(self._keys.get_signing_key_from_jwt, token) if self._keys else self._secret
            claims = jwt.decode(
                token,
                key,
                _PUBLIC_KEY_ALGORITHMS if self._keys else ["HS256"],
                # An issuer's clock may run ahead of ours, and a token is no less valid for it.
                options={"require": ["exp", "sub"], "verify_iat": False},
                issuer=self._issuer,
                audience=self._audience,
            )
            msgspec.json.encode(claims)
        except jwt.PyJWTError as error:
            raise BadToken(f"The token was not accepted: {error}.") from None
        except (UnicodeError, OverflowError):
            raise BadToken("The token's claims hold broken text or an endless number.") from None
        tenant = claims.get("tenant_id")
        return Caller(
            _name("sub", claims["sub"]),
            DEFAULT_TENANT if tenant is None else _name("tenant_id", tenant),
            _words(claims, "roles"),
            _words(claims, "permissions") | _words(claims, "scope"),
            claims,
            token,
        )


def _name(claim: str, value: Any) -> str:
    name = str(value) if type(value) in (str, int) else ""
    if not name.strip() or not name.isprintable() or len(name) > _LONGEST_NAME:
        raise BadToken(f"The token's `{claim}` must be printable text of 1 to {_LONGEST_NAME} characters.")
    return name


def _words(claims: dict[str, Any], claim: str) -> frozenset[str]:
    value = claims.get(claim) or []
    words = value.split() if isinstance(value, str) else value
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise BadToken(f"The token's `{claim}` must be a list of strings, or one string with spaces between them.")
    return frozenset(words)


def _stored_secret(settings: Settings) -> str:
    path = settings.data_file("jwt-secret")
    with FileLock(f"{path}.lock"):
        if not path.exists() or not path.stat().st_size:
            with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(secrets.token_urlsafe(48))
        return path.read_text().strip()
