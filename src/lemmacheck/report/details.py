"""What there is to say about one answer, in words. Every kind of report lays out these same lines."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

Json = Mapping[str, Any]


class Formula(str):
    """Text in the statement language, which a page typesets."""


class Detail(NamedTuple):
    label: str
    parts: tuple[str, ...]

    @property
    def text(self) -> str:
        return "".join(" ".join(part.split()) if isinstance(part, Formula) else part for part in self.parts)


def printable(text: str) -> str:
    """With escapes in place of the characters that steer a terminal, reorder a line, or may not stand in XML."""
    unfit = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
    return re.sub(unfit, lambda match: ascii(match[0])[1:-1], text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _listed(items: Iterable[str], separator: str = ", ") -> tuple[str, ...]:
    return tuple(part for item in items for part in (separator, item))[1:]


def _assignments(name: str, value: Any) -> Iterator[str]:
    name = name.removesuffix("[]")
    if isinstance(value, dict):
        for index, entry in value.items():
            yield from _assignments(f"{name[:-1]}, {index}]" if name.endswith("]") else f"{name}[{index}]", entry)
    else:
        yield Formula(f"{name} = ({', '.join(value)})" if isinstance(value, list) else f"{name} = {value}")


def witness_parts(witness: Json) -> tuple[str, ...]:
    law = witness["P"] if isinstance(witness.get("P"), list) else None
    values = (text for name, value in witness.items() if value is not law for text in _assignments(name, value))
    atoms = (" on atoms of probability ", Formula(f"({', '.join(law)})")) if law else ()
    return (*_listed(values), *atoms)


def statement(data: Json) -> Iterator[Detail]:
    yield Detail("claim", (Formula(data["claim"]),))
    if data["given"]:
        yield Detail("given", _listed(map(Formula, data["given"]), "; "))


def _evidence(data: Json) -> Iterator[Detail]:
    if parts := witness_parts(data.get("witness") or {}):
        is_rate = data.get("sides", {}).get("relation") in ("<~", ">~", "~~")
        moves = is_rate and any(re.search(r"\bt\b", str(value)) for value in data["witness"].values())
        yield Detail("witness", (*parts, *[", as t grows"] * moves))
    if sides := data.get("sides"):
        if "".join(sides["link"].split()) != "".join(data.get("claim", "").split()):
            yield Detail("fails", (Formula(sides["link"]),))
        yield Detail("left side", (Formula(sides["left"]),))
        yield Detail("right side", (Formula(sides["right"]),))
    if "needs" in data:
        yield Detail("needs", (Formula(data["needs"]), ", which fails there"))


def _link(label: str, link: Json) -> Detail:
    at = witness_parts(link.get("witness") or {})
    return Detail(label, (Formula(link["claim"]), f": {link['verdict']}", *([" at ", *at] if at else [])))


def outcome(data: Json) -> Iterator[Detail]:
    """Why the verdict is what it is."""
    if "error" in data:
        yield Detail("error", (data["error"],))
    elif data.get("reason"):
        yield Detail("reason", (data["reason"],))
    if data["verdict"] == "vacuous":
        yield Detail("reason", ("the hypotheses contradict each other",))
    if "failed_at" in data:
        yield Detail("failed at", (data["failed_at"],))
    if "remaining" in data:
        yield Detail("remaining", (Formula(data["remaining"]),))
    yield from _evidence(data)
    for k, link in enumerate(data.get("links", ()), 1):
        yield _link(f"link {k}", link)
    if "ends" in data:
        yield _link("ends", data["ends"])
    for repair in data.get("repairs", ()):
        given = [" given ", *_listed(map(Formula, repair["given"]), "; ")] if repair["given"] else []
        yield Detail("repair", (f"{repair['change']}: ", Formula(repair["claim"]), *given))
    if data.get("repairs") == []:
        yield Detail("repair", ("found no statement nearby that could be proved",))


def support(data: Json) -> Iterator[Detail]:
    """What the verdict rests on."""
    if data.get("satisfiable") is False:
        yield Detail("caution", ("no instance of the hypotheses was found, and no contradiction in them",))
    if data.get("assumed"):
        yield Detail("assumed", _listed(map(Formula, data["assumed"])))
    for key in ("uses", "cited", "axioms", "engines"):
        if data.get(key):
            yield Detail(key, (", ".join(data[key]),))
    if "recheck" in data and data["recheck"]["steps"]:
        yield Detail("cvc5", (recheck_words([data["recheck"]]),))
        yield from (Detail("disputed", (script,)) for script in data["recheck"]["disputed"])


def recheck_words(rechecks: Sequence[Json]) -> str:
    steps, confirmed = (sum(recheck[key] for recheck in rechecks) for key in ("steps", "confirmed"))
    disputed = sum(len(recheck["disputed"]) for recheck in rechecks)
    rest = f"disputed {disputed}, gave up on {steps - confirmed - disputed}"
    return f"confirmed {confirmed} of {counted(steps, 'z3 step')}, {rest}"


def tests(data: Json) -> Iterator[Detail]:
    for test in data.get("properties", ()):
        words = f"{test['status']}, {counted(test['examples'], 'example')}"
        if test["status"] == "none":
            words = "no example ran"
        elif test["kind"] == "control" and test["status"] == "passed":
            words = "caught its wrong variant"
        message = test.get("message", "")
        joint = "\n" if "\n" in message else "; " * bool(message)
        at = witness_parts(test.get("witness") or {})
        parts = (f"{test['name']}: {words}{joint}{message}", *([" at ", *at] if at else []))
        yield Detail("control" if test["kind"] == "control" else "test", parts)


def failure(claim: Json) -> list[Detail]:
    """All that a reader needs to mend a claim of a catalogue."""
    failed = [test for test in claim["properties"] if test["status"] == "failed"]
    disputed = support({"recheck": claim["recheck"]}) if claim.get("recheck", {}).get("disputed") else ()
    return [*statement(claim), *outcome(claim), *tests({"properties": failed}), *disputed]


def proof_parts(line: Json) -> tuple[str, ...]:
    """A line of a readable proof, whose formulas stand between backticks."""
    return tuple(Formula(part) if k % 2 else part for k, part in enumerate(line["text"].split("`")))


def summary_line(report: Json) -> str:
    """It ends on "N of M verified"."""
    summary, problems = report["summary"], len(report["problems"])
    notes = [f"{counted(problems, 'problem')} in the files"] * bool(problems)
    notes += [f"{summary[key]} {key}" for key in ("failed", "open") if summary[key]]
    if summary["cited"]:
        notes.append(f"{summary['cited']} verified from cited theorems")
    if not summary["properties"]:
        notes.append("property tests not run")
    return "".join(f"{note}; " for note in notes) + f"{summary['verified']} of {summary['claims']} verified"
