"""Keys of a field that do not go with its type, or with each other."""

import re
from collections.abc import Iterator

from babel.numbers import is_currency

from handrail.graphs.schema import Field

_ONLY_FOR = {
    "choices": "choice",
    "multiple": "choice",
    "verbatim": "text",
    "pattern": "text",
    "currency": "money",
    "prefer": "date",
}
_AT_ODDS = [
    ("pattern", "verbatim"),
    ("secret", "default"),
    ("secret", "from_token"),
    ("from_token", "default"),
    ("from_token", "only_when_asked"),
]


def field_findings(field: Field) -> Iterator[tuple[str, str]]:
    given = {key for key in field.model_fields_set if getattr(field, key)}
    for key in given & _ONLY_FOR.keys():
        if field.type != _ONLY_FOR[key]:
            yield key, f"Only a {_ONLY_FOR[key]} field has `{key}`. Set `type: {_ONLY_FOR[key]}`, or remove it."
    for first, second in _AT_ODDS:
        if {first, second} <= given:
            yield second, f"`{first}` and `{second}` do not go together. Remove one."
    if field.from_token and field.checks:
        yield "validate", "A value from the token cannot be asked for again. Branch on it with a node's `next`."
    if field.only_when_asked and field.default and not field.optional:
        yield "default", "With a `default` this field would never be asked. Remove it, or add `optional: true`."
    if field.secret and not field.pattern:
        yield "secret", "A secret is found in a message by its form. Add a `pattern`, such as '\\d{6}'."
    if field.currency and not is_currency(field.currency):
        yield "currency", f"`{field.currency}` is not a currency. Write its three capital letters, such as EUR."
    try:
        if re.fullmatch(field.pattern or "-", ""):
            yield "pattern", "This pattern matches an empty text. Require at least one character."
    except re.error as error:
        yield (
            "pattern",
            f"This is not a valid regular expression ({error.msg}). Put it in single quotes, and check its brackets.",
        )
