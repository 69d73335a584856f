"""Yes and no in the languages that only a model can otherwise read."""

import re
import unicodedata
from functools import cache
from typing import Literal

from handrail.fields.phrases import language_file

Stance = Literal["yes", "no", "agreeing", "doubting", "silent", "unknown"]
"""`yes` and `no` are the whole message. `agreeing` has a yes among other words. `unknown` is an unlisted language."""

_YES_EVERYWHERE = ("ok", "okay")


def stance_of(text: str, language: str) -> Stance:
    if "?" in unicodedata.normalize("NFKC", text):
        return "doubting"
    if not (phrases := _phrases(language)):
        return "unknown"
    words = phrases["polite"].sub(" ", _plain(text))
    for answer in ("yes", "no"):
        if words.strip() and not phrases[answer].sub("", words).strip():
            return answer
    if phrases["no"].search(words) or phrases["doubt"].search(words):
        return "doubting"
    return "agreeing" if phrases["yes"].search(words) else "silent"


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold()))


@cache
def _phrases(language: str) -> dict[str, re.Pattern[str]]:
    patterns = {}
    for kind, listed in language_file(__package__, "model_languages.yaml").get(language, {}).items():
        phrases = sorted(map(_plain, [*listed, *_YES_EVERYWHERE * (kind == "yes")]), key=len, reverse=True)
        patterns[kind] = re.compile(rf"\b(?:{'|'.join(phrases)})\b")
    return patterns
