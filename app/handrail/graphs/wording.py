"""The built-in lines, which a project's `wording.yaml` and a graph's `wording` replace one by one."""

from collections.abc import Iterator, Mapping

from handrail.fields.phrases import language_file
from handrail.graphs.document import suggest
from handrail.graphs.expressions import Text


def built_in_wording() -> Mapping[str, str]:
    lines: Mapping[str, str] = language_file("handrail.graphs", "wording.yaml")
    return lines


def wording_findings(wording: Mapping[str, Text]) -> Iterator[tuple[str, str]]:
    lines = built_in_wording()
    for key, text in wording.items():
        if key not in lines:
            yield key, f"`{key}` is not a built-in line. {suggest(key, lines)}"
            continue
        offered = Text.of(lines[key]).reads
        for name in text.reads - offered:
            advice = suggest(name, offered) if offered else "This line has no variables."
            yield key, f"`{name}` is not a variable of this line. {advice}"
