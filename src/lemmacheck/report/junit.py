"""JUnit XML: a suite for each file, and a case for each claim or step."""

from collections import defaultdict
from xml.etree import ElementTree

from lemmacheck.report.details import printable
from lemmacheck.report.entries import Entry, Report

_TAGS = {"failed": "failure", "error": "error", "warning": "skipped", "unsettled": "skipped"}


def _seconds(entries: list[Entry]) -> str:
    return f"{sum(entry.data.get('seconds', 0) for entry in entries):.3f}"


def document(report: Report) -> str:
    by_file = defaultdict[str, list[Entry]](list)
    for entry in report.entries:
        by_file[printable(entry.file)].append(entry)
    root = ElementTree.Element("testsuites", name=f"lemmacheck {report.command}")
    for file, entries in by_file.items():
        tags = [_TAGS.get(entry.level) for entry in entries]
        counts = {"failures": tags.count("failure"), "errors": tags.count("error"), "skipped": tags.count("skipped")}
        suite = ElementTree.SubElement(root, "testsuite", name=file, tests=str(len(entries)), time=_seconds(entries))
        suite.attrib |= {key: str(count) for key, count in counts.items()}
        for entry, tag in zip(entries, tags):
            name = entry.name if report.command == "check" else f"line {entry.line}: {entry.name}"
            case = ElementTree.SubElement(
                suite, "testcase", name=printable(name), classname=file, time=_seconds([entry])
            )
            if tag:
                ElementTree.SubElement(case, tag, message=printable(entry.headline)).text = entry.message
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
