"""The report page, and the same card for one result in a notebook."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from graphlib import CycleError
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lemmacheck.errors import LemmacheckError
from lemmacheck.report import details, figures
from lemmacheck.report.details import Detail, Formula, Json
from lemmacheck.report.documents import Stretch, marked
from lemmacheck.report.entries import Entry, Report
from lemmacheck.report.mathml import typeset
from lemmacheck.run import workers

PLOT_SECONDS = 5
_ORDER = ("proved", "refuted", "undefined", "vacuous", "unknown", "unread", "error")


def _mixed(parts: Sequence[str]) -> Markup:
    texts = ((details.printable(part), isinstance(part, Formula)) for part in parts)
    return Markup().join(typeset(text) if is_formula else text for text, is_formula in texts)


def _plot(data: Json) -> dict[str, Any] | None:
    if data.get("verdict") != "refuted":
        return None
    args = (data["claim"], data["given"], data.get("witness", {}), data.get("sides"))
    try:
        plot = workers.run("lemmacheck.run.plots:plot", *args, seconds=PLOT_SECONDS)
    except LemmacheckError:
        return None
    return figures.drawn(plot) if plot else None


def _lines(entry: Entry) -> list[Detail]:
    """What a card says under its statement."""
    data = entry.data
    if "read_as" in data or not data:
        written = [Detail("written", (entry.name,))] if data.get("read_as") else []
        return [*written, *(line for line in entry.lines if line.label != "read as")]
    return [*details.outcome(data), *details.tests(data), *details.support(data)]


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("lemmacheck.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: details.printable(value) if type(value) is str else value,
    )
    environment.filters.update(
        typeset=typeset,
        mixed=_mixed,
        plot=_plot,
        lines=_lines,
        statement=details.statement,
        proof_parts=details.proof_parts,
    )
    return environment


def _graphs(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    """A cited theorem is joined only to the first claims that rest on it."""
    claims = {entry.name: entry.data for entry in entries if "depends_on" in entry.data}
    rests_on = {}
    for id, claim in claims.items():
        inherited = {name for used in claim["depends_on"] for name in claims.get(used, {}).get("cited", ())}
        cited = [f"cited: {name}" for name in claim.get("cited", ()) if name not in inherited]
        rests_on[id] = [*claim["depends_on"], *cited]
    try:
        return figures.graphs(rests_on)
    except CycleError:
        return []  # two lemmas share an id, which the page reports


def _documents(report: Report) -> Iterator[tuple[str, list[Stretch], list[tuple[int, Entry]]]]:
    by_file = defaultdict[str, list[tuple[int, Entry]]](list)
    for number, entry in enumerate(report.entries):
        by_file[entry.file].append((number, entry))
    return ((file, marked(file, steps), steps) for file, steps in by_file.items())


def page(report: Report) -> str:
    counts = Counter(entry.verdict for entry in report.entries)
    template = _environment().get_template("page.html")
    return template.render(
        report=report,
        counts=[(verdict, counts[verdict]) for verdict in _ORDER if counts[verdict]],
        documents=_documents(report) if report.command == "audit" else (),
        graphs=_graphs(report.entries),
        numbered=list(enumerate(report.entries)),
        numbers={entry.name: k for k, entry in enumerate(report.entries)},
    )


def fragment(result: Json) -> str:
    entry = Entry("", "", 0, result["verdict"], "passed", "", (), result)
    return _environment().get_template("fragment.html").render(entry=entry)
