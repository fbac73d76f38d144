"""Terms at which an expression may vanish. They are points to try, never a complete list."""

from functools import lru_cache

from flint import fmpq, fmpq_mpoly

from lemmacheck.errors import Rejected
from lemmacheck.kernel.algebra import Field
from lemmacheck.search.polynomials import (
    atoms_of,
    expression,
    factorised,
    grouped,
    is_root,
    monomial,
    negated,
    power,
    simplified,
)
from lemmacheck.syntax.build import product, total
from lemmacheck.syntax.terms import ONE, PI, ZERO, Term, make, num


def _exp(u: Term) -> Term:
    logs = [a for a in atoms_of(u) if a.op == "log"]
    weight = simplified(u / logs[0]) if logs else u
    if logs and weight.op == "num" and weight.data.q == 1:
        return simplified(power(logs[0].args[0], weight.data))
    return ONE if u is ZERO else make("exp", u)


def _log(u: Term) -> Term:
    return ZERO if u is ONE else u.args[0] if u.op == "exp" else make("log", u)


def _inverted(atom: Term, value: Term, x: Term, depth: int) -> list[Term]:
    """Solves `atom = value`."""
    if atom is x:
        return [value]
    op, u = atom.op, atom.args[0] if atom.args else atom
    if op == "pow":
        if x not in atom.args[1].free:
            return roots(u - value ** simplified(ONE / atom.args[1]), x, depth)
        return roots(atom.args[1] * _log(u) - _log(value), x, depth)
    if op in ("min", "max"):
        return [r for a in atom.args for r in roots(a - value, x, depth)]
    inverses = {
        "exp": lambda: [_log(value)] if value is not ZERO else [],
        "log": lambda: [_exp(value)],
        "sqrt": lambda: [value**2],
        "abs": lambda: [value, negated(value)],
        "floor": lambda: [value],
        "sin": lambda: [ZERO, PI, -PI] if value is ZERO else [make("asin", value), PI - make("asin", value)],
        "cos": lambda: [PI / 2, -PI / 2] if value is ZERO else [ZERO if value is ONE else PI / 2 - make("asin", value)],
        "asin": lambda: [make("sin", value)],
        "atan": lambda: [make("sin", value) / make("cos", value)],
        "Phi": lambda: [ZERO] if value is num(fmpq(1, 2)) else [],
    }
    return [r for v in inverses.get(op, list)() for r in roots(u - v, x, depth)]


def _of_factor(polynomial: fmpq_mpoly, atoms: list[Term], x: Term, depth: int) -> list[Term]:
    chosen = [x in a.free and k > 0 for a, k in zip(atoms, polynomial.degrees())]
    moving = [a for a, keep in zip(atoms, chosen) if keep]
    groups = {key: expression(c, atoms) for key, c in grouped(polynomial, chosen).items()}
    if len(moving) == 1:
        by_degree = {sum(key): c for key, c in groups.items()}
        a, b, c, top = by_degree[max(by_degree)], by_degree.get(1, ZERO), by_degree.get(0, ZERO), max(by_degree)
        values = []
        if set(by_degree) <= {0, top}:
            ratio = simplified(-c / a)
            root = ratio if top == 1 or ratio is ZERO else make("sqrt", ratio) if top == 2 else ratio ** fmpq(1, top)
            values = [root, negated(root)][: 2 - top % 2]
        elif top == 2:
            root = make("sqrt", simplified(b**2 - num(4) * a * c))
            values = [simplified((s - b) / (num(2) * a)) for s in (root, -root)]
        return [r for v in values for r in _inverted(moving[0], v, x, depth)]
    constant = groups.pop((0,) * len(atoms), ZERO)
    if moving and all(a.op == "log" for a in moving) and all(sum(key) == 1 for key in groups):
        unit = next(iter(groups.values()))
        weights = [(monomial(key, atoms).args[0], simplified(c / unit)) for key, c in groups.items()]
        if all(w.op == "num" and w.data.q <= 4 for _, w in weights):
            scale = max(w.data.q for _, w in weights)
            inside = product(power(u, w.data * scale) for u, w in weights)
            return roots(inside - _exp(simplified(-constant * num(scale) / unit)), x, depth)
    terms = [*groups.items(), *([((0,) * len(atoms), constant)] if constant is not ZERO else [])]
    if len(terms) == 2 and all(a.op == "exp" or a is x or is_root(a) for a in moving):
        (first, a), (second, b) = terms
        logs = [num(j - k) * _log(atom) for j, k, atom in zip(first, second, atoms) if j != k]
        return roots(total(logs) - _log(simplified(-b / a)), x, depth)
    for k, atom in enumerate(atoms):
        if chosen[k] and atom.op == "sqrt" and polynomial.degrees()[k] == 1:
            halves = {
                sum(key): expression(c, atoms) for key, c in grouped(polynomial, [a is atom for a in atoms]).items()
            }
            return roots(halves[1] ** 2 * atom.args[0] - halves.get(0, ZERO) ** 2, x, depth)
    return []


@lru_cache(maxsize=4096)
def _roots(term: Term, x: Term, depth: int) -> tuple[Term, ...]:
    try:
        field = Field([term])
        factors = factorised(field.fraction(term)[0])[1]
    except Rejected:
        return ()
    return tuple(dict.fromkeys(r for f, _ in factors for r in _of_factor(f, field.atoms, x, depth)))


def roots(term: Term, x: Term, depth: int = 6) -> list[Term]:
    """Values of `x`, free of `x`, at which `term` may be zero."""
    return list(_roots(term, x, depth - 1)) if depth and x in term.free and term.order[0] < 3000 else []
