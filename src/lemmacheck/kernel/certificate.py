"""Proofs to JSON and back. Reading builds terms through the checked constructors and trusts nothing."""

from collections.abc import Sequence
from typing import Any

from flint import fmpq, fmpz

from lemmacheck.errors import LemmacheckError, Rejected
from lemmacheck.kernel.proof import Proof
from lemmacheck.syntax.prelude import ENTRIES, notion
from lemmacheck.syntax.sorts import Sort
from lemmacheck.syntax.terms import Term, bound, define, make, num, var

MAX_SIZE = 2_000_000
"""Entries share their parts, so a short table could hold a term too large to print or to walk."""
Json = Any


class Writer:
    """Tables of terms and steps, in which each entry refers only to earlier ones by position."""

    def __init__(self, notes: bool = True) -> None:
        self._notes = notes
        self.terms: list[Json] = []
        self.steps: list[Json] = []
        self._places: dict[Term | Proof, int] = {}

    def sort(self, sort: Sort) -> Json:
        return [sort.name, *map(self.sort, sort.args)] if sort.args else sort.name

    def term(self, term: Term) -> int:
        if term not in self._places:
            op, data, args = term.op, term.data, [self.term(a) for a in term.args]
            if op == "num":
                args = [str(data.p), str(data.q)]  # type: ignore[list-item]
            elif op in ("var", "bound"):
                args = [data, self.sort(term.sort)]
            elif op == "lam":
                args = [*args, self.sort(data), term.hint]  # type: ignore[list-item]
            elif op == "call":
                head = [data[0].name, data[0].hidden, self.term(data[0].body), *map(self.term, data[0].params)]
                args = [head, [self.sort(s) for s in data[1]], *args]  # type: ignore[list-item]
            elif data is not None:
                args = [[self.sort(s) for s in data[1]], *args]  # type: ignore[list-item]
            self._places[term] = len(self.terms)
            self.terms.append([op, *args])
        return self._places[term]

    def value(self, value: Any) -> Json:
        if isinstance(value, Term):
            return self.term(value)
        if isinstance(value, Sort):
            return {"sort": self.sort(value)}
        return value if isinstance(value, str) else [self.value(v) for v in value]

    def proof(self, proof: Proof) -> int:
        for step in proof.steps():
            if step not in self._places:
                premises = [self._places[p] for p in step.premises]
                self._places[step] = len(self.steps)
                self.steps.append(
                    [step.rule, premises, self.value(step.args), self.value(step.note if self._notes else ())]
                )
        return self._places[proof]


class Tables:
    """What a `Writer` wrote, read back."""

    def __init__(self, terms: Sequence[Json], steps: Sequence[Json]) -> None:
        self.terms: list[Term] = []
        self.steps: list[Proof] = []
        try:
            for op, *rest in terms:
                if (term := self._term(op, rest)).order[0] > MAX_SIZE:
                    raise Rejected(f"written out, it has more than {MAX_SIZE:,} symbols")
                self.terms.append(term)
            for rule, premises, args, note in steps:
                self.steps.append(Proof(rule, [self.steps[k] for k in premises], *self.value(args)))
                self.steps[-1].note = self.value(note)
        except (
            LemmacheckError,
            ArithmeticError,
            AttributeError,
            LookupError,
            TypeError,
            ValueError,
            RecursionError,
        ) as e:
            place = f"step {len(self.steps)}" if self.steps else f"term {len(self.terms)}"
            raise Rejected(f"the certificate is damaged at {place}: {e}") from None

    def sort(self, entry: Json) -> Sort:
        return Sort(entry) if isinstance(entry, str) else Sort(entry[0], *map(self.sort, entry[1:]))

    def _term(self, op: str, rest: list[Json]) -> Term:
        if op == "num":
            return num(fmpq(fmpz(str(rest[0])), fmpz(str(rest[1]))))
        if op in ("var", "bound"):
            return var(str(rest[0]), self.sort(rest[1])) if op == "var" else bound(int(rest[0]), self.sort(rest[1]))
        if op == "lam":
            function = make(op, self.terms[rest[0]], data=self.sort(rest[1]))
            function.hint = function.hint or str(rest[2])
            return function
        if op == "call":
            name, hidden, body, *params = rest.pop(0)
            definition = define(str(name), [self.terms[k] for k in params], self.terms[body], int(hidden))
        elif op in ENTRIES:
            definition = notion(op)
        else:
            return make(op, *(self.terms[k] for k in rest))
        return make(op, *(self.terms[k] for k in rest[1:]), data=(definition, tuple(map(self.sort, rest[0]))))

    def value(self, entry: Json) -> Any:
        if isinstance(entry, int):
            return self.terms[entry]
        if isinstance(entry, dict):
            return self.sort(entry["sort"])
        return entry if isinstance(entry, str) else tuple(map(self.value, entry))
