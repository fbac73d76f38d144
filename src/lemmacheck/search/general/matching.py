"""Matching a pattern against a term. A match only proposes an instance, so it may be approximate."""

from collections.abc import Collection
from functools import reduce
from typing import NamedTuple

from lemmacheck.errors import SortError
from lemmacheck.kernel.algebra import is_arithmetic
from lemmacheck.search.polynomials import linear_in, simplified
from lemmacheck.syntax.sorts import Sort
from lemmacheck.syntax.terms import Term, fresh, lam, make, num, substitute, substitute_sorts


class Match(NamedTuple):
    values: dict[Term, Term]
    sorts: dict[Sort, Sort]

    def into(self, term: Term) -> Term:
        values = {substitute_sorts(v, self.sorts): t for v, t in self.values.items()}
        return substitute(substitute_sorts(term, self.sorts), values)


def spine(term: Term) -> tuple[Term, list[Term]]:
    args: list[Term] = []
    while term.op == "app":
        term, arg = term.args
        args.insert(0, arg)
    return term, args


class Matcher:
    """`variables` are those of the patterns; `generic` says whether their abstract sorts may change too."""

    def __init__(self, variables: Collection[Term], generic: bool) -> None:
        self.variables, self.generic = variables, generic

    def match(self, pattern: Term, term: Term, start: Match | None = None) -> Match | None:
        found = Match(dict(start.values), dict(start.sorts)) if start else Match({}, {})
        later: list[tuple[Term, Term, dict[Term, Term]]] = []
        try:
            if not self._match(pattern, term, {}, found, later):
                return None
            return found if all(self._match(*item, found, None) for item in later) else None
        except SortError:
            return None

    def sort(self, pattern: Sort, actual: Sort, found: Match, exact: bool = False) -> bool:
        if not pattern.variables or not self.generic:
            return actual is pattern or (not exact and actual.fits(pattern))
        if not pattern.args:
            chosen = found.sorts.setdefault(pattern, actual if exact else actual.widened())
            return actual is chosen or (not exact and actual.fits(chosen))
        pairs = enumerate(zip(pattern.args, actual.args))
        return pattern.name == actual.name and all(self.sort(p, a, found, exact or k == 0) for k, (p, a) in pairs)

    def _bind(self, variable: Term, value: Term, local: dict[Term, Term], found: Match) -> bool:
        if variable in found.values:
            return _alike(found.values[variable], value)
        if not value.free.isdisjoint(local.values()) or not self.sort(variable.sort, value.sort, found):
            return False
        found.values[variable] = value
        return True

    def _match(
        self,
        pattern: Term,
        term: Term,
        local: dict[Term, Term],
        found: Match,
        later: list[tuple[Term, Term, dict[Term, Term]]] | None,
    ) -> bool:
        if pattern in local:
            return local[pattern] is term
        if pattern in self.variables:
            return self._bind(pattern, term, local, found)
        unknown = [v for v in pattern.free if v in self.variables and v not in found.values]
        if not unknown and not pattern.free.isdisjoint(self.variables) or (pattern is term and not unknown):
            whole = Match({**found.values, **local}, found.sorts)
            return _alike(whole.into(pattern), term)
        head, args = spine(pattern)
        if head in unknown:
            args = [next((x for x in local if x.sort.is_function and _alike(x, a)), a) for a in args]
            if all(a in local for a in args) and len(set(args)) == len(args):
                return self._bind(head, reduce(lambda body, a: lam(local[a], body), reversed(args), term), local, found)
            if later is not None:
                later.append((pattern, term, local))
                return True
        elif head in found.values and args:
            values = {substitute_sorts(head, found.sorts): found.values[head]}
            if all(s is t for s, t in found.sorts.items()):
                return self._match(substitute(pattern, values), term, local, found, later)
            return term.op == "app" and self._match(args[-1], term.args[1], local, found, later)
        if pattern.op == "lam" and term.op == "lam":
            x = fresh("x", pattern.data, [*pattern.free, *local])
            y = fresh(
                term.hint or "x",
                term.data,
                [*term.free, *local.values(), *(v for t in found.values.values() for v in t.free)],
            )
            return self.sort(pattern.data, term.data, found, True) and self._match(
                pattern(x), term(y), {**local, x: y}, found, later
            )
        saved = dict(found.values)
        if pattern.op == term.op and len(pattern.args) == len(term.args) and (pattern.args or pattern is term):
            same_head = not isinstance(pattern.data, tuple) or pattern.data[0] is term.data[0]
            if same_head and all(self._match(p, t, local, found, later) for p, t in zip(pattern.args, term.args)):
                return True
        if not is_arithmetic(pattern) or not term.sort.is_number:
            return False
        found.values.clear()
        found.values.update(saved)
        return self._solved(pattern, term, unknown, local, found, later)

    def _solved(
        self,
        pattern: Term,
        term: Term,
        unknown: list[Term],
        local: dict[Term, Term],
        found: Match,
        later: list[tuple[Term, Term, dict[Term, Term]]] | None,
    ) -> bool:
        """Matches `k + 1` with `n` by solving for `k`."""
        if not unknown:
            return _alike(Match(local, found.sorts).into(pattern), term)
        if len(unknown) > 1 and later is not None:
            later.append((pattern, term, local))
            return True
        x = unknown[0]
        if len(unknown) > 1 or not x.sort.is_number or not (line := linear_in(pattern, x)):
            return False
        whole = Match({**found.values, **local}, found.sorts)
        slope, offset = map(whole.into, line)
        return self._bind(x, simplified((term - offset) / slope), local, found)


def _alike(a: Term, b: Term) -> bool:
    if a is b or (a.op == "lam") != (b.op == "lam") and make("eq", a, b).args[0] is make("eq", a, b).args[1]:
        return True
    if a.sort.is_number and b.sort.is_number and (is_arithmetic(a) or is_arithmetic(b)) and not a.loose | b.loose:
        return simplified(a - b) is num(0)
    if a.op == "lam" and b.op == "lam" and a.data is b.data:
        x = fresh("x", a.data, a.free | b.free)
        return _alike(a(x), b(x))
    return (
        bool(a.args) and (a.op, a.data, len(a.args)) == (b.op, b.data, len(b.args)) and all(map(_alike, a.args, b.args))
    )
