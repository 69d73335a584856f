"""Results for people, and as JUnit XML."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import indent
from unicodedata import category
from xml.etree import ElementTree

from handrail.testing.coverage import Coverage
from handrail.testing.running import Result


def printable(text: str) -> str:
    """With control characters spelled out, since a terminal would obey them and XML cannot hold them."""
    return "".join(repr(each)[1:-1] if _is_control(each) else each for each in text)


def _is_control(character: str) -> bool:
    return (category(character) in ("Cc", "Cs") and character not in "\n\t") or character in "\ufffe\uffff"


def failure(result: Result) -> str:
    problems = "\n".join(str(problem).replace("\n", "\n  ") for problem in result.problems)
    transcript = indent("\n".join(result.transcript), "  ")
    return printable(f"{problems}\nThe conversation so far:\n{transcript}" if transcript else problems)


def verdict(result: Result) -> str:
    name = printable(result.case.script.name)
    return f"FAIL  {name}\n{indent(failure(result), ' ' * 6)}\n" if result.problems else f"ok    {name}"


def reach(coverage: Coverage) -> str:
    nodes, transitions = len(coverage.nodes), len(coverage.transitions)
    total = (
        f"Reached {nodes - len(coverage.missed_nodes)} of {nodes} nodes "
        f"and {transitions - len(coverage.missed_transitions)} of {transitions} transitions."
    )
    return "\n".join([*map(str, coverage.gaps()), total])


def junit(results: Sequence[Result]) -> bytes:
    root = ElementTree.Element("testsuites", _totals(results))
    for file, grouped in groupby(results, lambda result: printable(result.case.document.file)):
        members = list(grouped)
        suite = ElementTree.SubElement(root, "testsuite", _totals(members), name=file)
        for result in members:
            name, line = printable(result.case.script.name), str(result.case.problem([], "").line)
            case = ElementTree.SubElement(
                suite, "testcase", name=name, classname=file, file=file, line=line, time=f"{result.seconds:.3f}"
            )
            if result.problems:
                text = failure(result)
                ElementTree.SubElement(case, "failure", message=text.partition("\n")[0]).text = text
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return xml


def _totals(results: Sequence[Result]) -> dict[str, str]:
    failures, seconds = sum(bool(each.problems) for each in results), sum(each.seconds for each in results)
    return {"tests": str(len(results)), "failures": str(failures), "errors": "0", "time": f"{seconds:.3f}"}
