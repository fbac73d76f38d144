"""Terms and proofs for the tests, written in the statement language."""

from functools import cache

import pytest

from lemmacheck.errors import Rejected, SortError
from lemmacheck.kernel.definedness import plain
from lemmacheck.kernel.proof import Proof, verify
from lemmacheck.syntax.scope import generic_scope
from lemmacheck.syntax.sorts import Sort

S, T = Sort("S"), Sort("T")
DECLARATIONS = """
    i, k, m, n in Int; p, q, r in Bool; f, g in Real -> Real; h in Real -> Real -> Real; u, v in Int -> Real
    s, w in S; mu in Law(S); X, Y in S -> Real; N, M in S -> Int; A in Set(S); Z in Int -> S -> Real; W in S -> T
    V in S -> Int -> Real; a, b, c, x, y, z in Real; half(x) := x/2; inverse(x) := 1/x; first(u in Int -> Real) := u[1]
    positive(x) := x > 0
"""


@cache
def scope():
    names = generic_scope()
    names.hypotheses(text for line in DECLARATIONS.splitlines() for text in line.split(";") if text.strip())
    return names


def written(text):
    return scope().term(text)


def term(text):
    """As proofs see it, in the total logic."""
    return plain(written(text))


def terms(text):
    return [term(part) for part in text.split(";") if part.strip()]


def assume(text):
    return Proof("assume", [], term(text))


def step(rule, facts, *args):
    """A step from the assumed `facts`, which are separated by semicolons. Texts among `args` are terms."""
    premises = [Proof("assume", [], fact) for fact in terms(facts)]
    return Proof(rule, premises, *(term(arg) if isinstance(arg, str) else arg for arg in args))


def no_lemmas(name):
    raise Rejected(f"no lemma `{name}`")


def checked(proof, lemmas=no_lemmas):
    """The theorem that the kernel makes of a proof, once its assumptions are discharged."""
    for assumption in list(proof.assumptions):
        proof = Proof("discharge", [proof], assumption)
    return verify(proof, lemmas)


def refused(match=None):
    return pytest.raises((Rejected, SortError), match=match)


def rows(text):
    """A table with one row a line, and ` | ` between its columns."""
    table = [[cell.strip() for cell in f" {line} ".split(" | ")] for line in text.splitlines() if line.strip()]
    return [row[0] if len(row) == 1 else tuple(row) for row in table]
