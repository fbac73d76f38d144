"""Limits of elementary terms as a variable tends to +oo, by continuity, by dominant terms and by L'Hopital's rule."""

from collections.abc import Callable
from typing import NamedTuple

from lemmacheck.kernel.algebra import Field, exponent_of, is_arithmetic
from lemmacheck.kernel.calculus import differentiate
from lemmacheck.kernel.functions import TABLE
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Split, Stuck, attempt
from lemmacheck.search.polynomials import atoms_of, expression, grouped, monomial, power, simplified
from lemmacheck.search.sampler import literals
from lemmacheck.search.scalar.normal import Form, identity, normalise
from lemmacheck.search.scalar.region import Region, gap
from lemmacheck.search.steps import (
    assume,
    both,
    chain,
    closed_over,
    conditions,
    detach,
    lemma,
    rewrite,
    right,
    smt,
)
from lemmacheck.syntax.build import builtin, eq, le, lt, ne, negation, product, total
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import ONE, ZERO, Term, lam, make, num, rebuilt, subterms

MAX_DERIVATIVES = 8


class Limit(NamedTuple):
    """`value` is a term, or +1 or -1 for an infinite limit. The proof is of `tends`, or of `grows` for +u or -u."""

    value: Term | int
    proof: Proof


class Lead(NamedTuple):
    """The term, divided by the positive `scale`, tends to `coefficient`, which is not zero."""

    coefficient: Term
    scale: Term
    proof: Proof


def _signed(term: Term, sign: int) -> Term:
    return term if sign > 0 else -term


def _finite(value: Term | int) -> Term:
    if isinstance(value, int):
        raise Stuck
    return value


class Tail:
    """Large values of `t`, for parameters in a region. `Split` on the parameters is left to the caller."""

    def __init__(self, base: Region, t: Term) -> None:
        self.base, self.t = base, t
        self.known = {t: Limit(1, lemma("grows.identity"))}
        self._facts: dict[Term, Proof] = {}
        self._values: dict[Term, Term | int] = {}
        self._leads: dict[Term, Lead] = {}
        self._bounded: set[Term] = set()
        self._active: list[Term] = []
        self._derivatives = 0
        self.learn(self._beyond(t, self.known[t], ONE))

    # What holds eventually

    @property
    def region(self) -> Region:
        return Region.of(self.base.effort, [*self.base.hypotheses, *self._facts], patience=0)

    def of(self, term: Term) -> Term:
        return lam(self.t, term)

    def learn(self, fact: Proof) -> Proof:
        """Takes `eventually(c)` as known, and returns `c` as an assumption."""
        condition = fact.formula.args[0](self.t)
        self._facts[condition] = fact
        return assume(condition)

    def settled(self, proof: Proof) -> Proof:
        """`eventually(c)` from a proof of `c` that assumes things known eventually."""
        used = [c for c in self._facts if c in proof.assumptions] or list(self._facts)[:1]
        condition, fact = used[0], self._facts[used[0]]
        for other in used[1:]:
            fact = detach(lemma("eventually.and", p=self.of(condition), q=self.of(other)), fact, self._facts[other])
            condition = make("and", condition, other)
        rule = lemma("eventually.weaken", p=self.of(condition), q=self.of(proof.formula))
        return detach(rule, fact, closed_over([self.t], condition, proof))

    def _beyond(self, term: Term, limit: Limit, level: Term) -> Proof:
        return detach(lemma("grows.beyond", f=self.of(term), M=level), limit.proof)

    def _retrying[T](self, tactic: Callable[[Region], T]) -> T:
        """Runs a tactic for large `t`, settling each sign that it asks about."""
        for _ in range(30):
            try:
                return tactic(self.region)
            except Split as request:
                if self.t not in request.condition.free:
                    raise
                before = len(self._facts)
                for relation in subterms(request.condition):
                    if relation.op in ("lt", "le", "eq") and self.t in relation.free:
                        self.sign(gap(relation))
                if len(self._facts) == before:
                    break
        raise Stuck

    def form(self, term: Term) -> Form:
        return self._retrying(lambda region: normalise(region, term))

    def equal(self, a: Term, b: Term) -> Proof:
        return self._retrying(lambda region: identity(region, a, b))

    def sign(self, term: Term) -> tuple[int, Proof]:
        """The sign for large `t`, with a proof that assumes only what is known eventually."""
        if self.form(term).top.is_zero():
            return 0, self.equal(term, ZERO)
        if self.t not in term.free:
            return self.base.strict_sign(term)
        for sign, formula in ((1, lt(0, term)), (-1, lt(term, 0))):
            if known := self.region.recall(formula):
                return sign, known
        if term.op == "log" and isinstance(infinite := self.value(term), int):
            beyond = self.learn(self._beyond(_signed(term, infinite), self.known[term], ZERO))
            return infinite, beyond if infinite > 0 else self.learn(self.settled(smt(lt(term, 0), beyond)))
        coefficient, scale, proof = self.lead(term)
        sign, fact = self.base.strict_sign(coefficient)
        rule = lemma("tends.above" if sign > 0 else "tends.below", f=self.of(term / scale), L=coefficient, c=ZERO)
        ratio = self.learn(detach(rule, proof, fact))
        goal = lt(0, term) if sign > 0 else lt(term, 0)
        hidden = [u for u in (term, scale) if u is not ONE]
        found = self.settled(smt(goal, ratio, self._positive(scale), opaque=hidden, mode="nlsat"))
        del self._facts[ratio.formula]
        return sign, self.learn(found)

    def _positive(self, scale: Term) -> Proof:
        facts = [self.sign(a)[1] for a in atoms_of(scale) if a.op == "log" and a.free]
        return self.region.under(facts, lambda region: region.prove(lt(0, scale)))

    def holds(self, formula: Term) -> Proof:
        """A formula for large `t`, assuming only what is known eventually."""
        if self.t not in formula.free:
            return self.base.prove(formula)
        if formula.op == "and":
            return chain(formula, *map(self.holds, formula.args))
        if formula.op == "implies":
            return smt(formula, self.holds(make("or", negation(formula.args[0]), formula.args[1])))
        if formula.op == "not" and formula.args[0].op == "and":
            return smt(formula, self.holds(make("or", *map(negation, formula.args[0].args))))
        if self.region.allows(formula) and (proof := attempt(self.region.prove, formula, 0)):
            return proof
        if formula.op == "or":
            return smt(
                formula, next(filter(None, (attempt(self.holds, a) for a in formula.args)), None) or self._fail(formula)
            )
        if (pieces := literals(formula)) != [formula]:
            return smt(formula, *map(self.holds, pieces))
        if (formula.args[0] if formula.op == "not" else formula).op not in ("lt", "le", "eq"):
            raise Stuck(formula)
        sign, proof = self.sign(gap(formula))
        if sign not in {"lt": (1,), "le": (0, 1), "eq": (0,), "not": (1, -1)}[formula.op]:
            raise Stuck(formula)
        return smt(formula, proof)

    def _fail(self, goal: Term) -> Proof:
        raise Stuck(goal)

    def eventually(self, formula: Term) -> Proof:
        return self.settled(self.holds(formula))

    # Limits

    def limit(self, term: Term) -> Limit:
        value = self.value(term)
        if term in self.known:
            return self.known[term]
        rule = Proof("continuous", [self.known[u].proof for u in self._leaves(term)], self.of(term))
        proof = detach(rule, *map(self.base.prove, conditions(rule)))
        assert isinstance(value, Term)
        return Limit(right(proof), proof)

    def _leaves(self, term: Term) -> list[Term]:
        if self.t not in term.free or term in self.known:
            return [term] if self.t in term.free else []
        return list(dict.fromkeys(u for a in term.args for u in self._leaves(a)))

    def value(self, term: Term, directly: bool = False) -> Term | int:
        """`directly` leaves an indeterminate form to the larger one that it is part of."""
        if self.t not in term.free:
            return term
        if term in self.known:
            return self.known[term].value
        if term not in self._values:
            if term in self._active or len(self._active) > 120:
                raise Stuck
            self.base.effort.tick()
            self._active.append(term)
            try:
                found = self._direct(term)
                if not found and directly:
                    raise Stuck
                found = found or self._by_lead(term)
            finally:
                self._active.pop()
            if isinstance(found, Limit):
                self.known[term] = found
                return found.value
            self._values[term] = found[0]
        return self._values[term]

    def _constant_sign(self, term: Term) -> int:
        signs = self.base.signs(term)
        if signs in ({1}, {-1}):
            return signs.pop()
        return self.sign(term)[0]

    def _direct(self, term: Term) -> Limit | tuple[Term] | None:
        """The limit from those of the arguments: a bare value where continuity gives it."""
        op, args = term.op, term.args
        if op not in (*TABLE, "add", "mul", "neg", "div", "pow", "min", "max"):
            return None
        try:
            values = [self.value(a, is_arithmetic(term) and is_arithmetic(a)) for a in args]
        except Split:
            raise
        except Stuck:
            return None
        finite = [v for v in values if isinstance(v, Term)]
        if len(finite) == len(values) and self._continuous(term, finite):
            return (rebuilt(term, finite),)
        first, last = values[0], values[-1]
        if op == "neg":
            assert isinstance(first, int)
            return self._infinite(term, -first, self.known[args[0]].proof)
        if op in ("add", "mul"):
            return self._combined(term, values)
        if op == "div" and args[0] is ONE:
            if isinstance(last, int):
                rule = lemma(f"tends.reciprocal-{'up' if last > 0 else 'down'}", f=self.of(args[1]))
                return Limit(ZERO, detach(rule, self.known[args[1]].proof))
            sign, fact = self.sign(args[1])
            rule = lemma(f"grows.reciprocal-{'up' if sign > 0 else 'down'}", f=self.of(args[1]))
            return Limit(sign, detach(rule, self._exactly(args[1], ZERO), self.settled(fact))) if sign else None
        if op == "div" and isinstance(first, int) != isinstance(last, int):
            return self._via_directly(term, args[0] * (ONE / args[1]))
        if op == "pow" and (k := exponent_of(term)) is not None and k > -9 and k < 9:
            repeated = product([args[0]] * abs(k))
            return self._via_directly(term, repeated if k >= 0 else ONE / repeated)
        if op in ("pow", "sqrt") and self.sign(args[0])[0] > 0:
            log = make("log", args[0])
            return self._via(term, make("exp", log / 2 if op == "sqrt" else args[1] * log))
        if op == "log" and isinstance(first, Term) and self.sign(args[0])[0] > 0:
            return self._via(term, -make("log", ONE / args[0]))
        if op in ("exp", "log", "atan", "Phi") and first == 1:
            known = lemma(f"{op}.at-infinity")
            values_of = {"f": known.formula.args[0], "g": self.of(args[0]), "L": known.formula.args[-1]}
            proof = detach(lemma(f"{known.formula.op}.compose", **values_of), known, self.known[args[0]].proof)
            return Limit(1 if op in ("exp", "log") else right(proof), proof)
        if op in ("exp", "atan", "Phi") and first == -1:
            mirror = make(op, -args[0])
            return self._via(term, ONE / mirror if op == "exp" else -mirror if op == "atan" else ONE - mirror)
        return None

    def _continuous(self, term: Term, values: list[Term]) -> bool:
        op = term.op
        if op == "div" or (op == "pow" and term.args[1].sort is INT and self.t not in term.args[1].free):
            harmless = op == "pow" and self.base.allows(le(0, values[1]))
            return harmless or self._constant_sign(values[op == "div"]) != 0
        if op in ("log", "pow"):
            sign = self._constant_sign(values[0])
            return sign > 0 or (op == "pow" and sign == 0 and self._constant_sign(values[1]) > 0)
        return op != "floor" or 0 not in self.base.signs(make("floor", values[0]) - values[0])

    def _exactly(self, term: Term, value: Term) -> Proof:
        found = self.limit(term)
        same = identity(self.base, _finite(found.value), value)
        return rewrite(builtin("tends", self.of(term), value), found.proof, same)

    def _infinite(self, term: Term, sign: int, grows: Proof, same: Proof | None = None) -> Limit:
        """The limit of `term`, from a growing function that equals `sign*term`."""
        source, target = grows.formula.args[0](self.t), _signed(term, sign)
        if source is target:
            return Limit(sign, grows)
        same = same or self.equal(source, target)
        below = smt(le(source, target), same, opaque=[side for side in same.formula.args if side.op != "neg"])
        return Limit(
            sign, detach(lemma("grows.above", f=self.of(source), g=self.of(target)), grows, self.settled(below))
        )

    def _combined(self, term: Term, values: list[Term | int]) -> Limit | None:
        k = next(k for k, v in enumerate(values) if isinstance(v, int))
        u, others = term.args[k], [*term.args[:k], *term.args[k + 1 :]]
        rest = make(term.op, *others) if len(others) > 1 else others[0]
        sign, other = values[k], attempt(self.value, rest, True)
        if other is None:
            return None
        assert isinstance(sign, int)
        if term.op == "add":
            turn, result = sign, sign
            if isinstance(other, int) and other != sign:
                return None
        else:
            turn = other if isinstance(other, int) else self._constant_sign(other)
            result = sign * turn
            if not turn:
                return None
        second = self.limit(_signed(rest, turn))
        functions = {"f": self.of(_signed(u, sign)), "g": self.of(_signed(rest, turn))}
        if isinstance(second.value, int):
            proof = detach(lemma(f"grows.{term.op}", **functions), self.known[u].proof, second.proof)
        else:
            side = [self.base.prove(lt(0, second.value))] if term.op == "mul" else []
            rule = lemma(f"grows.{term.op}-finite", **functions, L=second.value)
            proof = detach(rule, self.known[u].proof, second.proof, *side)
        return self._infinite(term, result, proof)

    def _via(self, term: Term, other: Term, same: Proof | None = None) -> Limit:
        """The limit of `term` as that of another which eventually equals it."""
        found, same = self.limit(other), same or self.equal(term, other)
        if isinstance(found.value, int):
            return self._infinite(term, found.value, found.proof, same)
        rule = lemma("tends.same", f=self.of(term), g=self.of(other), L=found.value)
        return Limit(found.value, detach(rule, self.settled(same), found.proof))

    def _via_directly(self, term: Term, other: Term) -> Limit | None:
        return None if attempt(self.value, other, True) is None else self._via(term, other)

    def _by_lead(self, term: Term) -> Limit:
        form = self.form(term)
        if self.t not in form.value.free:
            return self._via(term, form.value)
        waves = product(
            power(f, k)
            for f, k in form.factors[1]
            if k > 0 and f.op in ("sin", "cos") and isinstance(attempt(self.value, f.args[0]), int)
        )
        if waves is not ONE:
            return self._via(term, self._damped(simplified(form.value / waves), waves))
        coefficient, scale, proof = self.lead(term)
        self.known[term / scale] = Limit(coefficient, proof)
        self._scale_limit(scale)
        return self._via(term, (term / scale) * scale)

    # Dominant terms

    def _scale_limit(self, scale: Term) -> Term | int:
        """The limit of a product of powers of positive atoms, found by comparing their logarithms."""
        if self.t not in scale.free or scale in self.known:
            return self.value(scale)
        form = self.form(scale)
        factors = [(f, k) for f, k in form.factors[1] if self.t in f.free]
        limits = {(isinstance(v := self.value(f), int)) == (k > 0) for f, k in factors}
        top, bottom = form.expression(form.top), form.expression(form.bottom)
        if len(limits) < 2 and all(
            not isinstance(v := self.value(f), Term) or self._constant_sign(v) == 0 for f, _ in factors
        ):
            simple = product(
                [num(form.factors[0]), *(power(f, k) if k > 0 else power(ONE / f, -k) for f, k in form.factors[1])]
            )
            found = self._via(scale, simple) if simple is not scale else self.limit(scale)
        elif top is make("log", bottom) and self.value(bottom) == 1:
            rule = lemma("log.slower", f=self.of(bottom))
            self.known[top / bottom] = Limit(ZERO, detach(rule, self.known[bottom].proof))
            found = self._via(scale, top / bottom)
        elif bottom is make("log", top):
            self._scale_limit(bottom / top)
            found = self._via(scale, ONE / (bottom / top))
        else:
            found = self._via(scale, make("exp", self.form(make("log", scale)).value))
        self.known[scale] = found
        return found.value

    def lead(self, term: Term) -> Lead:
        if term not in self._leads:
            constant, factors = self.form(term).factors
            if constant == 0:
                raise Stuck
            pieces, scales = [num(constant)], []
            for factor, k in factors:
                if self.t in factor.free:
                    coefficient, scale, proof = self._leads.get(factor) or self._lead_of_sum(factor)
                    self._leads[factor] = Lead(coefficient, scale, proof)
                    factor = factor / scale
                    self.known[factor] = Limit(coefficient, proof)
                    scales.append(power(scale, k))
                pieces.append(power(factor, k))
            scale = self.form(product(scales)).value
            found = self._via(term / scale, product(pieces))
            self._leads[term] = Lead(_finite(found.value), scale, found.proof)
        return self._leads[term]

    def _separated(self, atom: Term, rules: dict[Term, Proof], scales: set[Term]) -> None:
        """Writes an atom through scales, which are positive, and terms that converge or are bounded."""
        if self.t not in atom.free or atom in rules or atom in scales or atom in self._bounded:
            return
        if atom is self.t:
            scales.add(atom)
            return
        op, u = atom.op, atom.args[0]
        if op not in (*TABLE, "pow"):
            raise Stuck
        inner = self.value(u)
        if isinstance(inner, Term) and (op not in ("log", "sqrt", "pow") or self._constant_sign(inner)):
            return
        if op in ("sin", "cos", "atan", "Phi"):
            self._bounded.update([atom] if op in ("sin", "cos") else [])
            return
        if op == "floor":
            self._bounded.add(fraction := make("abs", u - atom))
            rules[atom] = smt(eq(atom, u - fraction))
        else:
            coefficient, scale, proof = self.lead(u)
            if self.form(u - coefficient * scale).top.is_zero() and (op == "exp" or u is scale):
                scales.add(atom)
                return
            self.known[u / scale] = Limit(coefficient, proof)
            if op == "exp":
                main = self.form(coefficient * scale).value
                value = make("exp", main) * make("exp", self.form(u - main).value)
            else:
                small, large = (rebuilt(atom, [part, *atom.args[1:]]) for part in (u / scale, scale))
                value = small + self.form(large).value if op == "log" else small * self.form(large).value
            rules[atom] = self.equal(atom, value)
        for other in atoms_of(right(rules[atom])):
            self._separated(other, rules, scales)

    def _lead_of_sum(self, term: Term) -> Lead:
        rules: dict[Term, Proof] = {}
        scales: set[Term] = set()
        for atom in atoms_of(term):
            self._separated(atom, rules, scales)
        field = Field([term], [r.formula for r in rules.values()])
        top, bottom = field.fraction(term)
        atoms, below = field.atoms, expression(bottom, field.atoms)
        groups = grouped(top, [a in scales or a in self._bounded for a in atoms])
        split = [
            (
                expression(c, atoms),
                *(monomial(tuple(k * ((a in scales) == s) for k, a in zip(key, atoms)), atoms) for s in (True, False)),
            )
            for key, c in groups.items()
        ]
        dominant = split[0][1]
        for _, scale, _ in split[1:]:
            if isinstance(self._scale_limit(simplified(scale / dominant)), int):
                dominant = scale
        pieces = []
        for coefficient, scale, bounded in split:
            self._scale_limit(ratio := simplified(scale / dominant))
            pieces.append(self._damped(product([coefficient, ratio]), bounded))
        scale = simplified(dominant / below)

        def same(region: Region) -> Proof:
            return Form(region, term / scale - total(pieces), list(rules.values())).equal(term / scale, total(pieces))

        found = self._via(term / scale, total(pieces), self._retrying(same))
        if self._constant_sign(value := _finite(found.value)):
            return Lead(value, scale, found.proof)
        self.known[term / scale] = found
        return self._lead_by_derivative(term, scale)

    def _damped(self, small: Term, bounded: Term) -> Term:
        if bounded is not ONE:
            rule = lemma("tends.damped", f=self.of(small), g=self.of(bounded))
            size = self.settled(self.region.prove(le(make("abs", bounded), 1)))
            self.known[small * bounded] = Limit(ZERO, detach(rule, self._exactly(small, ZERO), size))
        return small if bounded is ONE else small * bounded

    def _lead_by_derivative(self, term: Term, scale: Term) -> Lead:
        """The lead of a term that, divided by `scale`, tends to 0."""
        if self._derivatives >= MAX_DERIVATIVES:
            raise Stuck
        self._derivatives += 1
        try:
            t, small = self.t, term / scale
            slope = differentiate(small, t)[1]
            rate = self.lead(slope).scale
            speed = differentiate(self.form(make("log", rate)).value, t)[1]
            fast = not self.form(speed).top.is_zero() and isinstance(self.value(speed * t), int)
            guess = self.form(rate / self.lead(speed).scale if fast else rate * t).value
            if not fast and self._constant_sign(_finite(self.value(speed * t + 1))) == 0:
                guess = self.form(guess * make("log", t)).value
            self._scale_limit(guess)
            rules = [Proof("derive", [], u, t) for u in (small, guess)]
            steps = [detach(rule, *map(self.holds, conditions(rule))) for rule in rules]
            upper, lower = (s.formula.args[2] for s in steps)
            ratio = self._by_lead(upper / lower)
            if isinstance(ratio.value, int) or not self._constant_sign(ratio.value):
                raise Stuck
            functions = {"f": self.of(small), "g": self.of(guess), "df": self.of(upper), "dg": self.of(lower)}
            regular = self.settled(both([*steps, self.holds(ne(lower, 0))]))
            rule = lemma("lhopital.zero", **functions, L=ratio.value)
            proof = detach(rule, self._exactly(small, ZERO), self._exactly(guess, ZERO), regular, ratio.proof)
            self.known[small / guess] = Limit(ratio.value, proof)
            whole = self.form(scale * guess).value
            return Lead(ratio.value, whole, self._via(term / whole, small / guess).proof)
        finally:
            self._derivatives -= 1
