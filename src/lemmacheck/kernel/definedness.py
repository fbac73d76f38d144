"""Where a term, as written, has a value; and the term that proofs then speak of."""

from functools import lru_cache

from lemmacheck.kernel.functions import TABLE, literal, power_domain
from lemmacheck.syntax.build import between, conj, forall, implies, le, ne, negation, span
from lemmacheck.syntax.prelude import domain_of
from lemmacheck.syntax.terms import ONE, TRUE, Term, instance, lam, make, num, opened, rebuilt

_E = make("exp", ONE)


@lru_cache(maxsize=1 << 14)
def plain(term: Term) -> Term:
    """The same value, with inline notions unfolded, signed and rational numerals folded, and only `<`, `<=`, `=`."""
    if not term.args:
        return term
    op, args = term.op, [plain(a) for a in term.args]
    if op in ("gt", "ge"):
        return make("l" + op[1], args[1], args[0])
    if op == "ne":
        return ne(*args)
    if op == "pow" and args[0] is _E:
        return make("exp", args[1])
    term = rebuilt(term, args)
    if op in ("neg", "div") and (value := literal(term)) is not None:
        return num(value)
    if isinstance(term.data, tuple) and term.data[0].inline:
        return plain(instance(term, term.data[0].body))
    return term


def unfolded(term: Term) -> Term:
    """The body of a definition at the arguments of `term`."""
    return plain(instance(term, term.data[0].body))


def _needs(condition: Term) -> Term:
    """`condition`, less the comparisons of numerals that plainly hold."""
    if condition.op == "and":
        return conj(map(_needs, condition.args))
    if condition.op == "or":
        return TRUE if TRUE in map(_needs, condition.args) else condition
    atom = condition.args[0] if condition.op == "not" else condition
    if atom.op in ("lt", "le", "eq"):
        a, b = map(literal, atom.args)
        if a is not None and b is not None:
            value = {"lt": a < b, "le": a <= b, "eq": a == b}[atom.op]
            return TRUE if value == (atom is condition) else condition
    return condition


def _marked(formula: Term) -> Term:
    """Replaces each `defined(t)` in the domain of a notion."""
    if formula.op == "defined":
        return defined(formula.args[0])
    if formula.op == "lam":
        x, body = opened(formula)
        return lam(x, _marked(body))
    args = [_marked(a) for a in formula.args]
    if formula.op == "and" and TRUE in args:
        return conj(args)
    if formula.op == "implies":
        return implies(*args)
    if formula.op in ("forall", "almost", "eventually") and args[-1].args[0] is TRUE:
        return TRUE
    return rebuilt(formula, args)


@lru_cache(maxsize=1 << 14)
def defined(term: Term) -> Term:
    """A formula, to be read in the total logic, that holds exactly where `term` has a value."""
    op, args = term.op, term.args
    if op == "lam":
        x, body = opened(term)
        return forall(x, defined(body))
    if op in ("and", "or", "implies"):
        rest = defined(args[-1])
        for arg in reversed(args[:-1]):
            rest = conj([defined(arg), implies(negation(arg) if op == "or" else arg, rest)])
        return rest
    if op == "ite":
        condition, a, b = args
        return conj([defined(condition), implies(condition, defined(a)), implies(negation(condition), defined(b))])
    if ranged := span(term):
        i, low, high, body = ranged
        return conj([defined(low), defined(high), forall(i, implies(between(low, i, high), defined(body)))])
    if isinstance(term.data, tuple):
        domain, body = None if op == "call" else domain_of(op), term.data[0].body
        if domain is not None or body is not None:
            own = defined(instance(term, body)) if domain is None else _needs(_marked(instance(term, domain)))
            strict = [a for a, param in zip(args, term.data[0].params) if not param.sort.is_function]
            return conj([*map(defined, strict), own])
    conditions = [defined(a) for a in args]
    if op in TABLE:
        conditions.append(_needs(TABLE[op].domain(args[0])))
    elif op == "div":
        conditions.append(_needs(ne(args[1], 0)))
    elif op == "pow" and args[0] is not _E:
        conditions.append(_needs(power_domain(*args)))
    elif op in ("factorial", "binomial"):
        conditions += [_needs(le(0, a)) for a in args]
    return conj(conditions)


def holds(formula: Term) -> Term:
    """That `formula` has a value and is true. A conjunction is taken part by part, in its written order."""
    if formula.op == "and":
        return conj(map(holds, formula.args))
    return conj([plain(defined(formula)), plain(formula)])
