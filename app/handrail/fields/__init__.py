"""The field types. A new one is a module, and a line here."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Any

from babel import Locale

from handrail.fields.addresses import AddressType
from handrail.fields.base import FieldType
from handrail.fields.booleans import BooleanType
from handrail.fields.choices import ChoiceType
from handrail.fields.dates import DateType
from handrail.fields.emails import EmailType
from handrail.fields.money import MoneyType
from handrail.fields.names import CityType, NameType
from handrail.fields.numbers import IntegerType, NumberType
from handrail.fields.phones import PhoneType
from handrail.fields.texts import TextType
from handrail.fields.times import TimeType

FIELD_TYPES: Mapping[str, FieldType] = {
    "address": AddressType(),
    "boolean": BooleanType(),
    "choice": ChoiceType(),
    "city": CityType(),
    "date": DateType(),
    "email": EmailType(),
    "integer": IntegerType(),
    "money": MoneyType(),
    "name": NameType(),
    "number": NumberType(),
    "phone": PhoneType(),
    "text": TextType(),
    "time": TimeType(),
}

_SHAPES = re.compile(r"(?P<date>\d{4}-\d\d-\d\d)?T?(?:(?P<time>\d\d:\d\d)(?::00)?)?|(?P<phone>\+\d{8,15})")


def typed_parts(value: Any) -> dict[str, str]:
    """The date, time or phone number that a tool's string is, by the name of its type."""
    shape = _SHAPES.fullmatch(value) if isinstance(value, str) else None
    return {kind: part for kind, part in shape.groupdict().items() if part} if shape else {}


def show_any(value: Any, locale: Locale, today: date) -> str:
    """A value of no declared type, such as a tool's, as people write it."""
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        return ", ".join(show_any(item, locale, today) for item in items)
    if isinstance(value, bool):
        return FIELD_TYPES["boolean"].show(value, locale, today)
    if parts := typed_parts(value):
        with suppress(ValueError):
            return ", ".join(FIELD_TYPES[kind].show(part, locale, today) for kind, part in parts.items())
    return "" if value is None else str(value)
