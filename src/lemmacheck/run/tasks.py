"""What a worker does for each request. Requests and answers are plain data."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from flint import ctx

from lemmacheck.errors import Rejected
from lemmacheck.kernel.meaning import Meaning
from lemmacheck.kernel.proof import Proof, Theorem
from lemmacheck.kernel.verdict import certify
from lemmacheck.library import index
from lemmacheck.outline import OWN, Lemma
from lemmacheck.run import describe, stored
from lemmacheck.search.decide import Attempt
from lemmacheck.search.effort import FAILURES, Effort, Exhausted, OutOfTime
from lemmacheck.search.points import PRECISION
from lemmacheck.search.refute.witnesses import Found
from lemmacheck.search.steps import assume, conditions, detach
from lemmacheck.search.tidy import revealed, tidied
from lemmacheck.syntax.build import conjuncts
from lemmacheck.syntax.printer import show
from lemmacheck.syntax.scope import Scope
from lemmacheck.syntax.statement import Statement, chain_of, ends_of, read_statement

Answer = dict[str, Any]


def _lemmas(certificates: Mapping[str, str]) -> Callable[[str], Proof]:
    def proof_of(name: str) -> Proof:
        text = certificates.get(name.removeprefix(OWN)) if name.startswith(OWN) else None
        return index.proof_of(name) if text is None else stored.read(text).proof

    return proof_of


def _accepted(statement: Statement, found: Found, lemmas: Callable[[str], Proof]) -> Theorem:
    return certify(statement, found.verdict, found.proof, found.witness, lemmas)


def _mended(
    effort: Effort, statement: Statement, found: Found, lemmas: Callable[[str], Proof]
) -> tuple[Found, Theorem]:
    """What the search found, mended if the kernel rejects it at first, and its theorem."""
    try:
        return found, _accepted(statement, found, lemmas)
    except Rejected as rejection:
        try:
            found = found._replace(proof=revealed(effort, found.proof))
        except (*FAILURES, Exhausted, OutOfTime):
            raise rejection from None
    return found, _accepted(statement, found, lemmas)


def settle(
    lemma: Lemma, seconds: float, certificates: Mapping[str, str] = {}, extras: frozenset[str] = frozenset()
) -> Iterator[Answer]:
    """The verdict, and then, for a chain, the same answer again with the verdicts of its links.

    `certificates` holds those of the lemmas that it uses, and may hold an earlier one of its own, which is replayed.
    `extras` may ask for the readable `proof`, its `smt2` obligations, its `certificate`, a `tidy` proof, or `no links`.
    """
    ctx.prec = PRECISION
    start, scope = time.monotonic(), Scope()
    statement, lemmas = read_statement(lemma.claim, lemma.given, scope), _lemmas(certificates)
    effort = Effort(seconds)
    answer, found = _answer(effort, statement, scope, lemma, lemmas, extras, certificates.get(lemma.id))
    answer = {**answer, "claim": lemma.claim, "given": list(lemma.given), "seconds": time.monotonic() - start}
    links = chain_of(statement.claim)
    if links and "no links" not in extras:
        yield answer
        known = found.proof if found and found.verdict == "proved" and not statement.is_rate else None
        known = known and detach(known, *map(assume, conditions(known) if statement.given else []))
        ends, reports = ends_of(links), list[Answer]()
        for k, link in enumerate([*links, *([] if ends is None else [ends])]):
            effort.deadline = time.monotonic() + (start + seconds - time.monotonic()) / (len(links) + 1 - k)
            part = statement._replace(claim=link)
            usable = known if known and known.assumptions <= set(conjuncts(Meaning(part).premise)) else None
            plain = Lemma(lemma.id, "", using=lemma.using)
            own = _answer(effort, part, scope, plain, lemmas, frozenset(), None, usable)[0]
            reports.append(
                {"claim": show(link), **{key: own[key] for key in ("verdict", "witness", "sides") if key in own}}
            )
        answer = answer | {"links": reports[: len(links)]} | ({} if ends is None else {"ends": reports[-1]})
    yield {**answer, "seconds": time.monotonic() - start}


def _answer(
    effort: Effort,
    statement: Statement,
    scope: Scope,
    lemma: Lemma,
    lemmas: Callable[[str], Proof],
    extras: frozenset[str],
    earlier: str | None,
    known: Proof | None = None,
) -> tuple[Answer, Found | None]:
    found, example, theorem, doubts = None, None, None, {}
    if earlier:
        try:
            certificate = stored.read(earlier)
            theorem = _accepted(statement, certificate.found, lemmas)
            if certificate.example:
                _accepted(statement, certificate.example, lemmas)
            elif lemma.example and certificate.found.verdict == "proved":
                raise Rejected("the example has not been checked")
            found, example = certificate.found, certificate.example
        except Rejected:
            theorem = None
    replayed = theorem is not None
    if not (found and theorem):
        attempt = Attempt(effort, statement, scope, lemma, known)
        attempt.run()
        found, example = attempt.found, attempt.example
        if not found:
            return describe.unknown(attempt), None
        if lemma.example and found.verdict == "proved" and not example:
            doubts = describe.stopped_at(attempt)
        if extras & {"tidy"}:
            with contextlib.suppress(OutOfTime):
                found = found._replace(proof=tidied(effort, found.proof))
        try:
            found, theorem = _mended(effort, statement, found, lemmas)
            if example:
                example = _mended(effort, statement, example, lemmas)[0]
        except Rejected as error:
            return {"verdict": "unknown", "reason": f"the kernel rejected what the search found: {error}"}, None
    answer = describe.settled(statement, found, example, theorem, extras) | {"replayed": replayed} | doubts
    if "certificate" in extras and not replayed:
        answer["certificate"] = stored.write(lemma, found, example)
    return answer, found
