"""Fuzzes the statement parser: `python -m tests.fuzz.statements -max_total_time=300`.

An input is a statement, one hypothesis a line and the claim last. It must be read or refused with an `InputError`.
If it is read, its printed claim must read back as the same formula.
"""

import re
from random import Random

import atheris

from benchmarks.records import read_cases
from tests.fuzz.driver import fuzz

with atheris.instrument_imports(include=["lemmacheck"]):
    from lemmacheck.errors import InputError
    from lemmacheck.kernel.definedness import plain
    from lemmacheck.kernel.meaning import Meaning
    from lemmacheck.syntax.prelude import ENTRIES
    from lemmacheck.syntax.printer import show
    from lemmacheck.syntax.scope import Scope
    from lemmacheck.syntax.statement import read_statement
    from lemmacheck.syntax.terms import Term

SEEDS = [
    *("\n".join([*case.given, case.claim]) for case in read_cases()),
    "f(x) := x² + 1\na[i] := 2i\nf(a[1]) ≥ √2 · |y| ∧ ¬(½ ≠ 3!)",
    "S in Space\nmu in Law(S)\nf in S -> Real\nA in Set(S)\nE[f(x) given A(x) for x ~ mu] <= sup(f(x) for x in A)",
    "x, y in [0, 1)\nk in {1, 2}\nX in Int -> Random\nlimit(E[X[n]] for n in Nat) = x iff y in (0, oo)",
]
_PIECES = re.compile(r"\w+|\.\.|[<>=~!:-]{2}|\s+|.", re.DOTALL)
_WORDS = sorted({*ENTRIES, *(piece for seed in SEEDS for piece in _PIECES.findall(seed))})


def _shape(term: Term) -> tuple[bool, object]:
    """A sign, and the rest of a term up to the grouping that printing drops."""
    if term.op == "num":
        return term.data < 0, abs(term.data)
    parts = [_shape(arg) for arg in term.args]
    if term.op == "neg":
        return not parts[0][0], parts[0][1]
    negative = term.op in ("mul", "div") and sum(sign for sign, _ in parts) % 2 == 1
    flat = []
    for sign, rest in parts:
        sign = sign and term.op not in ("mul", "div")
        same = term.op in ("add", "mul", "and", "or") and not sign and isinstance(rest, tuple) and rest[0] == term.op
        flat += rest[2] if same else [(sign, rest)]
    return negative, (term.op, term.data, flat)


def check(data: bytes) -> None:
    *given, claim = data.decode(errors="replace").split("\n")
    scope = Scope()
    try:
        statement = read_statement(claim, given, scope)
    except InputError:
        return
    Meaning(statement)
    for hypothesis in statement.given:
        show(hypothesis)
    printed = show(statement.claim)
    try:
        again = scope.formula(printed)
    except InputError as error:
        if "nested" not in str(error):
            raise AssertionError(f"`{claim}` prints as `{printed}`, which is refused: {error}") from None
    else:
        assert _shape(plain(again)) == _shape(plain(statement.claim)), f"`{claim}` prints as `{printed}`"


def mutate(data: bytes, limit: int, seed: int) -> bytes:
    """Changes bytes, or else whole words and phrases, which more often gets past the grammar."""
    random, pieces = Random(seed), _PIECES.findall(data.decode(errors="replace"))
    if random.random() < 0.3:
        return atheris.Mutate(data, limit)
    source = _PIECES.findall(random.choice(SEEDS))
    at, start = random.randint(0, len(pieces)), random.randrange(len(source))
    phrase = random.choice([[], [random.choice(_WORDS)], source[start : start + random.randint(1, 12)]])
    pieces[at : at + random.choice((0, 1, 1, 1, 3))] = phrase
    return "".join(pieces).encode()[:limit]


if __name__ == "__main__":
    fuzz(check, SEEDS, mutate)
