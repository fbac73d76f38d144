"""The equations that bring each atom of a term to canonical form."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple

from flint import fmpq, fmpz

from lemmacheck.errors import Rejected
from lemmacheck.kernel.algebra import is_arithmetic
from lemmacheck.kernel.evaluate import Evaluator
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Split
from lemmacheck.search.polynomials import atoms_of, negated, scaled, transcendentals
from lemmacheck.search.scalar.normal import Form, combination, constant_of, monomials, normalise, positive_part
from lemmacheck.search.scalar.region import Region
from lemmacheck.search.steps import (
    conditions,
    converted,
    converted_at,
    detach,
    evaluated,
    lemma,
    noted,
    parts,
    rewritten_right,
    right,
    smt,
    symmetric,
    transitive,
)
from lemmacheck.syntax.build import eq, le, lt, negation, total
from lemmacheck.syntax.terms import ONE, PI, ZERO, Term, make, num

MAX_DEGREE = 24
"""The highest power of one exponential or root in which others are expressed."""
MAX_ROOT = 63
"""The highest root in which powers of one base, such as `n^(2/3)` and `n^(4/5)`, are compared."""
_ANGLES = {fmpq(1, 2): "right", fmpq(1, 3): "third", fmpq(1, 4): "quarter", fmpq(1, 6): "sixth"}


class Exponential(NamedTuple):
    """An atom as `exp` of a rational combination of monomials."""

    proof: Proof
    form: Form
    parts: list[tuple[fmpq, Term]]


def _with_argument(atom: Term, form: Form, argument: Term) -> Proof:
    return converted_at(atom, 0, form.proof(argument))


def _primes(n: fmpz) -> list[tuple[int, int]]:
    return [(int(p), int(k)) for p, k in n.factor()] if n.bit_length() <= 64 else [(int(n), 1)]


def _gcd(values: Iterable[fmpq]) -> fmpq:
    return reduce(lambda a, b: fmpq((a.p * b.q).gcd(b.p * a.q), a.q * b.q), map(abs, values))


class Expansion:
    """Gathers the equations for one term. Those of exponentials and angles depend on which others occur with them."""

    def __init__(self, region: Region) -> None:
        self.region = region
        self.rules: dict[Term, Proof] = {}
        self.exponentials: dict[Term, Exponential] = {}
        self.angles: dict[Term, tuple[fmpq, Term]] = {}
        self.seen: set[Term] = set()

    def equations(self, atoms: Iterable[Term]) -> list[Proof]:
        self._visit(atoms)
        self._share_angles()
        circles = [lemma("sin.pythagoras", x=a.args[0]) for a in self.angles if a.op == "cos" and a not in self.rules]
        roots = self._share_bases()
        paired = [c for c in circles if make("sin", c.formula.args[0].args[0].args[0]) in self.angles]
        return [*self.rules.values(), *paired, *roots]

    def _visit(self, atoms: Iterable[Term]) -> None:
        for atom in atoms:
            if atom in self.seen or not atom.args:
                continue
            self.seen.add(atom)
            step = self._step(atom)
            if isinstance(step, Proof):
                self.rules[atom] = step
                self._visit(atoms_of(right(step)))
            elif isinstance(step, Exponential):
                self.exponentials[atom] = step
                self._visit(atoms_of(*(m.args[0] for _, m in step.parts if m.op == "log")))
            elif step is not None:
                self.angles[atom] = step

    def _step(self, atom: Term) -> Proof | Exponential | tuple[fmpq, Term] | None:
        region, key = self.region, ("atom", atom)
        if key not in region.memory:
            shared = region.effort.memory.setdefault(key, [])
            step = next((s for needs, s in shared if needs <= region.members), None)
            if step is None:
                try:
                    step = self._new_step(atom)
                except Rejected:
                    step = None
                if isinstance(step, Proof):
                    shared.append((step.assumptions, step))
            region.memory[key] = step
        return region.memory[key]  # type: ignore[return-value]

    def _new_step(self, atom: Term) -> Proof | Exponential | tuple[fmpq, Term] | None:
        if (
            not atom.free
            and isinstance(value := Evaluator(steps=2000).value(atom), fmpq)
            and value.height_bits() < 4000
        ):
            return evaluated(eq(atom, value))
        steps: dict[str, Callable[[Term], Proof | Exponential | tuple[fmpq, Term] | None]] = {
            **dict.fromkeys(("abs", "min", "max", "ite"), self._branch),
            **dict.fromkeys(("sqrt", "pow"), self._power),
            **dict.fromkeys(("sin", "cos"), self._angle),
            **dict.fromkeys(("asin", "atan", "Phi", "floor"), self._odd),
            "log": self._log,
            "exp": lambda a: self._exponential(converted(a)),
        }
        return steps[atom.op](atom) if atom.op in steps else None

    def _branch(self, atom: Term) -> Proof:
        args = atom.args
        if atom.op == "ite":
            condition, other, branches = args[0], negation(args[0]), args[1:]
        elif atom.op == "abs":
            condition, other, branches = le(0, args[0]), le(args[0], 0), (args[0], -args[0])
        else:
            condition, other, branches = le(*args), le(*args[::-1]), args if atom.op == "min" else args[::-1]
        answer, proof = self.region.decide(condition, other)
        return smt(eq(atom, branches[not answer]), proof, opaque=[a for a in args if a.op not in ("num", "not")])

    def _log(self, atom: Term) -> Proof | None:
        form = normalise(self.region, atom.args[0])
        constant, factors = form.factors
        if constant == 0 or 1 not in self.region.signs(atom.args[0]) and self.region.points().size:
            return None
        pieces = []
        for factor, k in factors:
            base, positive = positive_part(self.region, factor)
            constant *= -1 if base is not factor and k % 2 else 1
            pieces.append((base, k, positive))
        if constant < 0:
            return None
        for n, sign in ((constant.p, 1), (constant.q, -1)):
            pieces += [(num(p), sign * k, evaluated(lt(0, p))) for p, k in _primes(n)]
        if len(pieces) == 1 and pieces[0][1] == 1:
            base, _, positive = pieces[0]
            if base is not atom.args[0]:
                return _with_argument(atom, form, base)
            return self._log_of_atom(atom, base)
        inside, value, positive = ONE, evaluated(eq(make("log", ONE), 0)), evaluated(lt(0, 1))
        for base, k, signed in pieces:
            split, positive = parts(detach(lemma("log.factor", x=base, k=k, rest=inside), signed, positive))
            inside, value = split.formula.args[0].args[0], rewritten_right(split, value)
        return transitive(_with_argument(atom, form, inside), value)

    def _log_of_atom(self, atom: Term, base: Term) -> Proof | None:
        step = self._step(base) if base.args and not is_arithmetic(base) else None
        if not isinstance(step, Exponential):
            return None
        inverse = lemma("log.exp", x=right(step.proof).args[0])
        return inverse if base.op == "exp" else transitive(converted(atom, step.proof), inverse)

    def _exponential(self, proof: Proof) -> Exponential:
        form = normalise(self.region, right(proof).args[0])
        return Exponential(proof, form, monomials(form))

    def _power(self, atom: Term) -> Proof | Exponential | None:
        region, base = self.region, atom.args[0]
        y = num(fmpq(1, 2)) if atom.op == "sqrt" else atom.args[1]
        exponent = normalise(region, y)
        if (k := constant_of(exponent)) is not None and k is not y and atom.op == "pow":
            return converted_at(atom, 1, exponent.proof(k))
        form = normalise(region, base)
        if form.top.is_zero():
            vanishes, zero = converted_at(atom, 0, form.proof(ZERO)), parts(lemma("power.zero", x=ZERO, y=y))
            if atom.op == "sqrt":
                return vanishes if base is not ZERO else None
            positive, proof = region.decide(lt(0, y), le(y, 0))
            if positive:
                return transitive(vanishes, detach(zero[1], proof))
            return transitive(vanishes, converted_at(right(vanishes), 1, region.prove(eq(y, 0))), zero[0])
        signs = region.signs(base)
        if 1 not in signs and signs != {0} and region.points().size:
            return None
        if -1 in signs:
            raise Split(lt(0, base))
        if (
            atom.op == "sqrt"
            and transcendentals(base)
            and any(f.op == "add" and 0 in region.signs(f) and transcendentals(f) for f, _ in form.factors[1])
        ):
            return None
        try:
            signed = region.strict_sign(base)[1]
        except Split:
            for factor, _ in form.factors[1]:
                region.strict_sign(factor)
            raise
        rule = lemma("sqrt.exp", x=base) if atom.op == "sqrt" else lemma("power.positive", x=base, y=y)
        return self._exponential(detach(rule, signed))

    def _odd(self, atom: Term) -> Proof | None:
        form = normalise(self.region, atom.args[0])
        if atom.op != "floor" and not form.top.is_zero() and form.top.leading_coefficient() < 0:
            rule = lemma(f"{atom.op}.reflect", x=atom.args[0])
            flipped = detach(rule, *map(self.region.prove, conditions(rule)))
            return rewritten_right(flipped, normalise(self.region, -atom.args[0]).proof())
        if form.value is not atom.args[0]:
            return converted(atom, form.proof())
        known = parts(lemma(f"{atom.op}.values")) if atom.op in ("asin", "atan") and not atom.free else []
        return next((k for k in known if k.formula.args[0] is atom), None)

    def _angle(self, atom: Term) -> Proof | tuple[fmpq, Term] | None:
        form = normalise(self.region, atom.args[0])
        found = monomials(form)
        if len(found) != 1:
            terms = combination(found)
            return self._added(atom, form, terms[0], total(terms[1:])) if found else converted(atom, form.proof())
        c, m = found[0]
        (angle,) = combination(found)
        if c < 0:
            return transitive(
                _with_argument(atom, form, -negated(angle)), lemma(f"{atom.op}.reflect", x=negated(angle))
            )
        if m is PI and fmpq(1, 2) < c < 40:
            return self._added(atom, form, PI / 2, scaled(c - fmpq(1, 2), [PI]))
        if angle is not atom.args[0]:
            return _with_argument(atom, form, angle)
        if m is PI and c in _ANGLES:
            return parts(lemma(f"sin.{_ANGLES[c]}"))[atom.op == "cos"]
        if m.op in ("asin", "atan") and c == 1:
            rule = lemma(f"sin.of-{m.op}", x=m.args[0])
            return parts(detach(rule, *map(self.region.prove, conditions(rule))) if m.op == "asin" else rule)[
                atom.op == "cos"
            ]
        return c, m

    def _added(self, atom: Term, form: Form, a: Term, b: Term) -> Proof:
        return transitive(_with_argument(atom, form, a + b), lemma(f"{atom.op}.add", x=a, y=b))

    def _share_angles(self) -> None:
        """Expresses multiples of one angle through their greatest common part."""
        while True:
            pending = []
            for atom, (c, m) in self.angles.items():
                unit = _gcd([d for d, other in self.angles.values() if other is m] + ([fmpq(1)] if m.free else []))
                if atom not in self.rules and 1 < c / unit <= 8:
                    pending.append((atom, *combination([(unit, m), (c - unit, m)])))
            for atom, a, b in pending:
                self.rules[atom] = self._added(atom, normalise(self.region, atom.args[0]), a, b)
                self._visit(atoms_of(right(self.rules[atom])))
            if not pending:
                return

    def _share_bases(self) -> list[Proof]:
        """Expresses each exponential through one base for each monomial, and returns the relations of the roots."""
        seen: dict[Term, list[fmpq]] = {}
        for exponential in self.exponentials.values():
            for c, m in exponential.parts:
                seen.setdefault(m, []).append(c)
        units = {}
        for m, coefficients in seen.items():
            choices = [_gcd([*coefficients, fmpq(1)]), _gcd(coefficients)]
            highest = max(map(abs, coefficients))
            fine = [u for u in choices if m.op != "log" or u.q <= MAX_ROOT]
            units[m] = next(
                (u for most in (MAX_DEGREE, MAX_ROOT * (m.op == "log")) for u in fine if highest / u <= most), None
            )
        relations = {}
        for atom, exponential in self.exponentials.items():
            bases = [(c / (unit := units[m] or abs(c)), unit, m) for c, m in exponential.parts]
            key = ("bases", atom, *((k.p, k.q) for k, _, _ in bases))
            if key not in self.region.memory:
                self.region.memory[key] = self._product(atom, exponential, bases)
            if isinstance(rule := self.region.memory[key], Proof):
                self.rules[atom] = rule
            for _, unit, m in bases:
                if m.op == "log" and unit.p == 1 and 1 < unit.q <= MAX_ROOT:
                    relations[m] = self._relation(m.args[0], unit)
        return list(relations.values())

    def _base(self, unit: fmpq, m: Term) -> Proof:
        """That `exp(unit*m)` is its canonical atom: a root or a power if `m` is a logarithm."""
        (exponent,) = combination([(unit, m)])
        if m.op != "log":
            return converted(make("exp", exponent))
        positive = self.region.prove(lt(0, m.args[0]))
        if unit == 1:
            return detach(lemma("log.inverse", x=m.args[0]), positive)
        rule = lemma("sqrt.exp", x=m.args[0]) if unit == fmpq(1, 2) else lemma("power.positive", x=m.args[0], y=unit)
        return symmetric(detach(rule, positive))

    def _product(self, atom: Term, exponential: Exponential, bases: list[tuple[fmpq, fmpq, Term]]) -> Proof | None:
        inside, value = ZERO, evaluated(eq(make("exp", ZERO), 1))
        for k, unit, m in bases:
            base = self._base(unit, m)
            if len(bases) == 1 and k == 1 and right(base) is atom:
                return None
            split = lemma("exp.factor", x=base.formula.args[0].args[0], k=k, rest=inside)
            inside, value = split.formula.args[0].args[0], rewritten_right(split, value, base)
        return transitive(exponential.proof, _with_argument(right(exponential.proof), exponential.form, inside), value)

    def _relation(self, radicand: Term, unit: fmpq) -> Proof:
        root, positive = right(self._base(unit, make("log", radicand))), self.region.prove(lt(0, radicand))
        facts = [lemma("power.root", x=radicand, y=unit, p=1, q=int(unit.q))] if root.op == "pow" else []
        relation = smt(
            eq(root ** int(unit.q), radicand), positive, *facts, opaque=[radicand][: bool(radicand.free)], mode="nlsat"
        )
        if is_arithmetic(radicand) or radicand in self.rules:
            return relation
        return noted(symmetric(relation), "radicand")
