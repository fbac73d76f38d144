"""Whether a counterexample shows a slip of the author's, or only that the step leans on something unread.

Each test gives the reason to hold back, or nothing.
"""

import re
from collections.abc import Callable
from fractions import Fraction

from lemmacheck.audit.context.facts import Caution
from lemmacheck.audit.trees import (
    BINDERS,
    Tree,
    function,
    is_numeral,
    names,
    node,
    number,
    relation,
    show,
    size,
    symbol,
)
from lemmacheck.audit.verdicts.attempts import Answer, Attempt, Prover, nearest, rounded_side, unit_of
from lemmacheck.audit.verdicts.problems import Premise

_REVERSED = {"<": ">=", "<=": ">=", ">": "<=", ">=": "<="}
_PIECEWISE = ("abs", "min", "max", "floor", "ceil", "ind", "ite")
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!="}


def _is_monomial(tree: Tree) -> bool:
    parts = tree.args[:1] if tree.op == "pow" else tree.args
    return (tree.op in ("number", "symbol", "mul", "div", "pow") or tree.text in ("sqrt", "abs")) and all(
        map(_is_monomial, parts)
    )


def _is_piecewise(tree: Tree) -> bool:
    return any(part.op == "function" and part.text in _PIECEWISE for part in tree.walk())


class Evidence:
    """`edit` searches for one small change that makes the step true."""

    def __init__(self, prover: Prover, failed: Attempt, neighbour: bool, edit: Callable[[], Answer | None]) -> None:
        self.prover, self.failed, self.neighbour, self.edit = prover, failed, neighbour, edit
        self.problem, self.step, self.claim = failed.problem, failed.problem.step, failed.problem.claim
        self.left, self.right = (self.problem.roots(side) for side in self.claim.args)
        self.loose = {name for name in self.left | self.right if not self.problem.is_settled(name)}
        self.constrained = set(filter(self.problem.is_constrained, self.loose))

    def proves(self, claim: Tree, *more: Premise) -> bool:
        return self.prover.ask(self.problem, claim, [*self.failed.premises, *more]).verdict == "proved"

    def listed(self, variables: set[str]) -> str:
        return ", ".join(f"`{show(self.problem.variables.meanings[name])}`" for name in sorted(variables)[:3])

    def leans(self, variables: set[str]) -> str:
        return f"it depends on more about {self.listed(variables)} than was read"

    def objection(self) -> str:
        step, roots = self.step, self.left | self.right
        if step.caution is Caution.NEVER:
            return step.excuse
        if not roots - self.problem.random and not self.loose:
            return self.numerical()
        if one_sided := (self.constrained if self.claim.text in _REVERSED else self.loose) & (self.left ^ self.right):
            return self.leans(one_sided)
        if step.caution is Caution.NUMBERS_ONLY:
            return step.excuse
        if "i" in self.loose:
            return "`i` may be the imaginary unit"
        if not step.asserted and not self.is_closed_form():
            return "it is not true in general, and the words do not say that it is a claim"
        if self.problem.is_rate:
            monomials = all(map(_is_monomial, self.claim.args)) and (self.claim.text == "~~" or not self.loose)
            return (
                ""
                if monomials and self.left == self.right and not step.caution
                else "it depends on which variables are large"
            )
        return self.rounding() or (self.inequality() if self.claim.text in _REVERSED else self.equation())

    def numerical(self) -> str:
        step, values = self.step, self.problem.values
        if (
            values
            and all(map(names, self.claim.args))
            and self.claim.text == "="
            and self.neighbour
            and not step.caution
        ):
            return self.rounding()
        if any(fact.stale or fact.born < step.values_since for fact in values):
            return "it fails for the last values that were read, which may have changed"
        if values and (not step.asserted and self.claim.text != "~=" or step.caution is Caution.STRONG_EVIDENCE):
            return step.excuse or "it fails for the last values that were read, and may be a condition"
        conditioned = any(part.op == "given" for part in self.claim.walk())
        if step.reservation and self.problem.random and not conditioned:
            return step.reservation
        if all(map(is_numeral, self.claim.args)) and len(step.chain) == 1:
            return "it is so plainly false that it is likely to be meant that way"
        if self.claim.text == "~=" and any(is_numeral(side) and Fraction(show(side)) == 0 for side in self.claim.args):
            return "nothing says how close to zero it should be"
        return self.rounding()

    def rounding(self) -> str:
        """The step must fail whatever digits were cut from its other decimals."""
        claim, side = self.failed.claim, rounded_side(self.failed.claim)
        ranges: dict[Tree, list[Premise]] = {}

        def blurred(tree: Tree) -> Tree:
            digits = tree.text.partition("e")[0].replace(".", "").lstrip("0")
            if tree.op != "number" or not (tree.text in self.step.rounded or ("." in tree.text and len(digits) > 2)):
                return tree.map(blurred)
            if tree not in ranges:
                text = show(nearest(relation(symbol(f"rounded{len(ranges)}"), "=", tree), 2 * unit_of(tree)))
                ranges[tree] = [Premise(text)]
            return symbol(f"rounded{list(ranges).index(tree)}")

        sides = [arg if k == side else blurred(arg) for k, arg in enumerate(claim.args)]
        premises = [
            p._replace(text=show(blurred(p.tree))) if p.tree and p.fact and p.fact.is_value else p
            for p in self.failed.premises
        ]
        if not ranges or self.left | self.right:
            return ""
        if side is None:
            denial = relation(sides[0], _NEGATED[claim.text], sides[1])
        else:
            unit = unit_of(claim.args[side])
            gap = function("abs", node("add", sides[0], node("neg", sides[1])))
            denial = relation(gap, ">=", node("div", number(unit.numerator), number(unit.denominator)))
        premises += [premise for group in ranges.values() for premise in group]
        if self.prover.ask(self.problem, denial, premises).verdict == "proved" or self.is_far_off():
            return ""
        return "it may hold for the values that its decimals were rounded from"

    def is_far_off(self) -> bool:
        sides = self.failed.answer.get("sides", {})
        if not all(
            re.fullmatch(r"-?[0-9.]+(?:e[-+]?[0-9]{1,3})?|-?[0-9]+/[0-9]+", sides.get(key, ""))
            for key in ("left", "right")
        ):
            return False
        left, right = Fraction(sides["left"]), Fraction(sides["right"])
        return (
            "add" not in {part.op for part in self.claim.walk()} and abs(left - right) > max(abs(left), abs(right)) / 4
        )

    def is_closed_form(self) -> bool:
        """Whether it gives the value of a sum, an integral, a limit or a derivative, all of whose parts are known."""
        left, right = ({part.op for part in side.walk()} & {*BINDERS} for side in self.claim.args)
        plain = all(self.problem.variables.meanings[name].op == "symbol" for name in self.left)
        return self.claim.text == "=" and bool(left) and not right and self.left == self.right and plain

    def equation(self) -> str:
        step, extra = self.step, self.left ^ self.right
        if step.reservation and (extra or _is_piecewise(self.claim)):
            return step.reservation
        if self.claim.text == "~=" or (self.left - self.right and self.right - self.left):
            return self.leans(extra or self.left)
        if self.constrained:
            return self.leans(self.constrained)
        if step.caution:
            return "" if self.neighbour and self.edit() else step.excuse
        if (self.neighbour and not self.loose and not extra) or self.is_closed_form():
            return ""
        if self.edit() and (self.neighbour or size(self.claim) > 10):
            return ""
        return "it is not an identity, but no small edit makes it one, so it may be an equation between its variables"

    def inequality(self) -> str:
        step, claim = self.step, self.claim
        if claim.text in ("<", ">") and self.proves(claim._replace(text=claim.text + "=")):
            return f"it holds with `{claim.text}=`; the two sides can be equal"
        reverse, extra = claim._replace(text=_REVERSED[claim.text]), self.left ^ self.right
        if self.loose & extra and not (self.neighbour and self.left and self.right):
            return self.leans(self.loose & extra)
        if self.proves(reverse):
            return step.excuse if step.caution and not self.neighbour else ""
        if step.caution or step.reservation:
            return step.excuse or step.reservation
        if self.loose & extra or (self.left - self.right and self.right - self.left and not self.related()):
            return self.leans(extra)
        if self.loose and not self.fails_whatever(reverse):
            return f"it fails for some values of {self.listed(self.loose)}, whose range was not found"
        if self.neighbour or step.universal or (self.left and self.right) or self.edit() and size(claim) > 8:
            return ""
        return "it is not true in general, and may be a condition"

    def related(self) -> bool:
        """Whether a hypothesis ties what is only on the left to what is only on the right."""
        trees = [premise.tree for premise in self.failed.premises if premise.tree and premise.fact]
        return any(names(t) & (self.left - self.right) and names(t) & (self.right - self.left) for t in trees)

    def fails_whatever(self, reverse: Tree) -> bool:
        """Whether, at the witness's values for the variables of known range, no values of the others can save it."""
        witness, fixed = self.failed.answer.get("witness", {}), (self.left | self.right) - self.loose
        values = [Premise(f"{name} = {witness[name]}") for name in sorted(fixed) if isinstance(witness.get(name), str)]
        return bool(values) and self.proves(reverse, *values)
