"""An amount of one currency. Its JSON form is a number."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from babel import Locale
from babel.numbers import format_currency, get_currency_precision, get_territory_currencies

from handrail.fields.base import Clarity, Context, FieldSpec, Mention
from handrail.fields.numbers import NumberType
from handrail.fields.phrases import english
from handrail.fields.utterance import Utterance

_WORDS = english("numbers")
_NAMED = {word: codes.split() for codes, words in _WORDS["currency_words"].items() for word in words.split()}
_CENTS = frozenset(_WORDS["cents"].split())


class MoneyType(NumberType):
    words = "amount"

    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        currency, end = currency_of(context.field, context.locale), 0
        for mention in (each for each in super().find(utterance, context) if each.start >= end):
            named = [_NAMED[word] for word in utterance.normals[mention.start : mention.end] if word in _NAMED]
            if named:
                mention.clarity = Clarity.CLEAR
                _add_cents(utterance, mention)
            elif utterance.at(mention.end) in _CENTS:
                mention = Mention(mention.start, mention.end + 1, mention.value / 100)
            try:
                mention.value = self.check(mention.value, context.field, context.locale)
            except ValueError:
                mention.value, mention.doubt = None, "impossible"
            if any(currency not in codes for codes in named):
                mention.value, mention.doubt = None, "impossible"
            end = mention.end
            yield mention

    def check(self, value: Any, field: FieldSpec | None, locale: Locale | None) -> Any:
        amount = super().check(value, field, locale)
        digits = get_currency_precision(currency_of(field, locale)) if locale else 2
        if amount < 0 or round(amount, digits) != amount:
            raise ValueError("expected an amount of money")
        return amount

    def show_for(self, field: FieldSpec, value: Any, locale: Locale, today: date) -> str:
        return format_currency(value, currency_of(field, locale), locale=locale)


def currency_of(field: FieldSpec | None, locale: Locale) -> str:
    return (field and field.currency) or next(iter(get_territory_currencies(locale.territory or "US")), "USD")


def _add_cents(utterance: Utterance, mention: Mention) -> None:
    """As in "twelve dollars fifty" and "$12 and 50 cents"."""
    at = mention.end + (utterance.at(mention.end) == "and")
    cents, is_named = utterance.at(at), utterance.at(at + 1) in _CENTS
    is_last = at == mention.end and not utterance.at(at + 1)[:1].isalnum() and utterance.at(at - 1).isalpha()
    if cents.isdecimal() and len(cents) <= 2 and (is_named or is_last) and isinstance(mention.value, int):
        mention.value, mention.end = round(mention.value + int(cents) / 100, 2), at + 1 + is_named
