"""Statements one small change away from a given one. None of them is known to be true."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from flint import fmpq

from lemmacheck.errors import SortError
from lemmacheck.kernel.definedness import defined, plain
from lemmacheck.kernel.functions import literal
from lemmacheck.search.polynomials import power, scaled
from lemmacheck.syntax.build import conjuncts, le, lt, ne, product
from lemmacheck.syntax.printer import SIGNS
from lemmacheck.syntax.statement import Statement
from lemmacheck.syntax.terms import ONE, ZERO, Term, make, num, ordered, rebuilt

Position = tuple[int, ...]
_WEAKER = {"lt": ("le",), "gt": ("ge",)}
_OTHER = {"lt": ("gt", "ge"), "gt": ("lt", "le"), "le": ("ge",), "ge": ("le",), "eq": ("le", "ge")}
_TWINS = {"min": "max", "max": "min", "sin": "cos", "cos": "sin"}
_OPERATORS = (*_TWINS, "add", "mul", "neg", "div", "pow", "abs", "exp", "log", "sqrt")


class Site(NamedTuple):
    """One occurrence of a subterm of the claim. A term that two links of a chain share occurs once."""

    claim: Term
    position: Position
    term: Term
    parent: Term

    def filled(self, new: Term) -> Term:
        """The claim with another term here; or unchanged, if only an integer can stand here and that is none."""
        try:
            changed = _put(self.claim, self.position, new)
        except SortError:
            return self.claim
        if self.claim.op == "and" and len(self.position) > 1 and self.position[1] == 1:
            k = self.position[0]
            if _shared(self.claim, k + 1):
                return _put(changed, (k + 1, 0), changed.args[k].args[1])
        return changed


def _shared(claim: Term, k: int) -> bool:
    """Whether link `k` starts with the term at which the link before it ends."""
    return 0 < k < len(claim.args) and claim.args[k].args[:1] == claim.args[k - 1].args[1:2]


def _put(term: Term, position: Position, new: Term) -> Term:
    if not position:
        return new
    return rebuilt(term, [_put(a, position[1:], new) if k == position[0] else a for k, a in enumerate(term.args)])


def sites(claim: Term) -> list[Site]:
    """Those on the right come first, since a slip is more often in what was derived."""

    def visit(term: Term, position: Position, parent: Term) -> Iterator[Site]:
        if claim.op == "and" and position[1:] == (0,) and _shared(claim, position[0]):
            return
        yield Site(claim, position, term, parent)
        if literal(term) is None and term.op not in ("app", "about"):
            for k in range(len(term.args))[::-1]:
                yield from visit(term.args[k], (*position, k), term)

    return list(visit(claim, (), claim))


class Edit(NamedTuple):
    claim: Term
    change: str


def _replaced(site: Site, new: Term) -> Edit:
    return Edit(site.filled(new), f"{new} in place of {site.term}")


def with_signs(claim: Term, weaker: bool) -> Iterator[Edit]:
    """A strict sign made non-strict; or else a sign turned round, or an equation made an inequality."""
    for site in sites(claim):
        for op in (_WEAKER if weaker else _OTHER).get(site.term.op, ()):
            if site.term.args[0].sort.is_number:
                yield Edit(site.filled(make(op, *site.term.args)), f"{SIGNS[op]} in place of {SIGNS[site.term.op]}")


def with_exponents(claim: Term) -> Iterator[Edit]:
    for site in sites(claim):
        term = site.term
        if term.op == "pow" and (k := literal(term.args[1])) is not None:
            others = dict.fromkeys([k + 1, k - 1, k * 2, k / 2, -k, k + 2, k - 2])
            yield from (_replaced(site, power(term.args[0], j)) for j in others if j != 0)
        elif term.op == "sqrt":
            yield _replaced(site, term.args[0])
    for site in sites(claim):
        term, parent = site.term, site.parent
        if (
            (term.op == "var" or (term.op == "log" and parent.op == "mul"))
            and term.sort.is_number
            and parent.op in (*_OPERATORS, *SIGNS)
        ) and parent.op not in ("pow", "sqrt"):
            yield from (_replaced(site, new) for new in (term**2, make("sqrt", term), term**3))


def with_slips_undone(claim: Term) -> Iterator[Edit]:
    """A sign, a function or a variable exchanged, a fraction turned over, or a factor lost or gained."""
    numbers = [x for x in ordered(claim.free) if x.sort.is_number]
    for site in sites(claim):
        term = site.term
        if term.op == "neg":
            yield _replaced(site, term.args[0])
        elif site.parent.op in ("add", "exp", "eq") and term.sort.is_number and term is not ZERO:
            yield _replaced(site, -term)
        if term.op in _TWINS:
            yield _replaced(site, make(_TWINS[term.op], *term.args))
        if term.op == "div" and ONE not in term.args:
            yield _replaced(site, term.args[1] / term.args[0])
    for site in sites(claim):
        term = site.term
        if term.op == "var" and term in numbers:
            yield from (_replaced(site, x) for x in numbers if x is not term and x.sort is term.sort)
        if term.op == "mul":
            yield from (_replaced(site, product(a for a in term.args if a is not u)) for u in term.args if u.free)
        if site.parent.op in SIGNS and term.sort.is_number and term.free:
            yield from (_replaced(site, new) for x in numbers for new in (x * term, term / x))
            yield _replaced(site, make("abs", term))


class Gap(NamedTuple):
    """A place for a constant: that of a numeral, or in front of a term."""

    site: Site
    value: fmpq
    written: bool

    def holding(self, constant: Term) -> Edit:
        term = self.site.term
        if self.written:
            return _replaced(self.site, constant)
        factors = term.args if term.op == "mul" else (term,)
        whole = constant.op != "num" or constant.data.q == 1 or constant.data.q > 12
        return _replaced(self.site, product([constant, *factors]) if whole else scaled(constant.data, factors))


def gaps(claim: Term) -> Iterator[Gap]:
    found = [site for site in sites(claim) if site.term.sort.is_number]
    for site in found:
        exponent = site.parent.op == "pow" and site.position[-1] == 1
        if (value := literal(site.term)) is not None and not exponent and site.parent.op in (*_OPERATORS, *SIGNS):
            yield Gap(site, value, True)
    for site in found:
        parts = site.term.args if site.term.op in ("mul", "div") else (site.term,)
        if site.parent.op in (*SIGNS, "add", "neg", "exp") and all(literal(a) is None for a in parts):
            yield from [Gap(site, fmpq(1), False)] * (site.term.op != "neg")


def conditions_for(statement: Statement) -> Iterator[list[Term]]:
    """Hypotheses to add. Each list holds alternatives, the weakest first."""
    needs = [c for c in conjuncts(plain(defined(statement.claim))) if c.op in ("lt", "le", "not")]
    yield from ([c] for c in needs)
    numbers = [x for x in statement.variables if x.sort.is_number and x in statement.claim.free]
    for x in numbers:
        yield [ne(x, 0), le(0, x), lt(0, x), le(1, x), lt(1, x), le(2, x)]
        yield [ne(x, 1), make("le", x, ONE), lt(x, 1), le(x, num(fmpq(1, 2))), le(x, 0), lt(x, 0)]
    for x, y in permutations(numbers[:5], 2):
        yield [*[ne(x, y)] * (x.order < y.order), le(x, y), lt(x, y)]
    yield [make("and", le(0, x), le(x, 1)) for x in numbers[:1] if len(numbers) == 1]
    for strict in (le, lt) if len(numbers) > 1 else ():
        yield [make("and", *(strict(0, x) for x in numbers))]
