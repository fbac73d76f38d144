"""Verdicts on statements that the search has made up itself. Each has been through the kernel."""

from collections.abc import Mapping

from lemmacheck.kernel.proof import Proof
from lemmacheck.kernel.verdict import certify
from lemmacheck.library import index
from lemmacheck.outline import Lemma
from lemmacheck.search.decide import Attempt
from lemmacheck.search.effort import FAILURES, Effort
from lemmacheck.search.refute.witnesses import Found
from lemmacheck.syntax.scope import Scope
from lemmacheck.syntax.statement import Statement
from lemmacheck.syntax.terms import Term, substitute

FAILING = ("refuted", "undefined")


def accepted(statement: Statement, found: Found) -> Found:
    certify(statement, found.verdict, found.proof, found.witness, index.proof_of)
    return found


def decided(effort: Effort, statement: Statement, work: int, known: Proof | None = None) -> Found | None:
    """The verdict, if this much work reaches one. `proved` comes only with an example of the hypotheses."""
    effort.tick()
    search = Attempt(effort, statement, Scope(), Lemma("trial", ""), known)
    try:
        with effort.within(work):
            search.run()
        effort.tick()
        if search.found and search.found.verdict == "proved" and not (search.example or search.refuter.satisfiable):
            return None
        return search.found and accepted(statement, search.found)
    except FAILURES:
        return None


def at(statement: Statement, values: Mapping[Term, Term]) -> Statement:
    return statement._replace(
        given=tuple(substitute(h, values) for h in statement.given),
        claim=substitute(statement.claim, values),
        constants=statement.constants - values.keys(),
    )


def supposing(statement: Statement, *hypotheses: Term) -> Statement:
    return statement._replace(given=(*statement.given, *hypotheses))
