"""What lemmacheck adds to z3 on polynomial lemmas: `python -m benchmarks.overhead`."""

import statistics

import click

from benchmarks.options import with_cases
from benchmarks.records import Case
from benchmarks.tools import OURS, Tool
from lemmacheck.kernel.functions import literal
from lemmacheck.syntax.sorts import BOOL, REAL
from lemmacheck.syntax.statement import read_statement
from lemmacheck.syntax.terms import CONNECTIVES, RELATIONS, Term, subterms

FACTOR, FLOOR = 3, 0.010


def is_polynomial(case: Case) -> bool:
    """Whether the statement needs only the four operations, whole powers and real variables."""

    def allowed(term: Term) -> bool:
        if term.op == "pow":
            return (exponent := literal(term.args[1])) is not None and exponent.q == 1
        if term.op == "var":
            return term.sort is REAL
        return term.op in ((*RELATIONS, *CONNECTIVES) if term.sort is BOOL else ("num", "add", "neg", "mul", "div"))

    statement = read_statement(case.claim, case.given)
    return all(map(allowed, subterms(statement.claim, *statement.given)))


@click.command()
@with_cases
@click.option("--runs", type=click.IntRange(1), default=5, show_default=True)
def main(cases: list[Case], timeout: float, runs: int) -> None:
    """Times a warm `prove` of each true polynomial statement in FILES against z3 alone.

    Each run has new processes, so that neither tool has seen the statement before.
    """
    lemmas = [case for case in cases if case.truth == "proved" and is_polynomial(case)]
    times: dict[tuple[str, str], list[float]] = {}
    for name in (OURS, "z3") * runs:
        with Tool(name) as tool:
            for case in lemmas:
                answer = tool.ask(case, timeout)
                times.setdefault((name, case.id), []).append(answer.seconds if answer.verdict == "proved" else timeout)
    within, width = 0, max((len(case.id) for case in lemmas), default=0)
    click.echo(f"{'':{width}} {'lemmacheck ms':>14} {'z3 ms':>9}")
    for case in lemmas:
        ours, theirs = (statistics.median(times[name, case.id]) for name in (OURS, "z3"))
        within += (fast := ours < timeout and ours <= max(FACTOR * theirs, FLOOR))
        click.echo(f"{case.id:{width}} {1000 * ours:14.1f} {1000 * theirs:9.1f}{'' if fast else '  over'}")
    click.echo(f"{within} of {len(lemmas)} within {FACTOR} times z3's time or {1000 * FLOOR:.0f} ms")


if __name__ == "__main__":
    main()
