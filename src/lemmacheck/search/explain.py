"""A proof in words and formulas, from the notes that the tactics left on its steps."""

from collections.abc import Mapping
from typing import Any, TypedDict

from lemmacheck.kernel.proof import Proof
from lemmacheck.outline import OWN
from lemmacheck.search.polynomials import atoms_of, linear_in, simplified
from lemmacheck.syntax.build import product, total
from lemmacheck.syntax.printer import show
from lemmacheck.syntax.terms import ZERO, Term, make, rebuilt, replace, substitute, var

WORDS = {
    "have": "{0}",
    "goal": "`{0}`",
    "case": "Case `{0}`.",
    "algebra": "`{0}`, by algebra.",
    "factors": "`{0} = {1}`, so look at the sign of each factor.",
    "substitute": "Substitute `{0}`.",
    "put": "Put `{0}`.",
    "logarithms": "Take logarithms.",
    "exponentials": "Exponentiate: it is enough that `{0}`.",
    "discriminant": "As a quadratic in `{0}` it has at most one root, since `{1}`.",
    "ordering": "`{0}`: in each order of the variables, it is a sum of products of their differences.",
    "products": "`{0}`, as a sum of products of the hypotheses and of squares.",
    "squares": "Compare the squares.",
    "bisection": "`{1}`, by enclosing it on small boxes that cover `{0}`.",
    "rises": "Let `g = {0}`. It increases in `{1}`, so it is at least its value at `{1} = {2}`.",
    "falls": "Let `g = {0}`. It decreases in `{1}`, so it is at least its value at `{1} = {2}`.",
    "linear": "`{0}` is linear in `{1}`, and least at `{1} = {2}`.",
    "start": "At that end, `{0}`.",
    "slope": "The derivative in `{0}` has the right sign: `{1}`.",
    "concave": "Let `g = {0}`. It is concave in `{1}`, so it is enough to look at `{1} = {2}` and `{1} = {3}`.",
    "stationary": "Let `g = {0}`. Its least value in `{1}` is at `{1} = {2}`, at `{1} = {3}`, or where its slope is 0.",
    "pointwise": "Term by term, `{0}`. Hence `{1}`.",
    "linearity": "By linearity, `{0}`.",
    "tangent": "Compare `{0}` with its tangent at the mean.",
    "chernoff": "Bound the indicator by `{0}`.",
    "limit": "As `t` grows, `{0}` tends to `{1}`.",
    "antiderivative": "An antiderivative of `{0}` is `{1}`.",
    "telescope": "The terms telescope: `{0}`.",
    "induction": "By induction on `{0}`, starting from `{1}`.",
    "base": "The start: `{0}`.",
    "step": "The step: assume `{0}`.",
    "constant": "The constant can be `{0}`.",
}


_HOLE = var("hole#0")


class Line(TypedDict):
    """One step of a readable proof. Formulas in `text` stand between backticks."""

    text: str
    by: list[str]
    steps: list[Line]


def _exponent(term: Term) -> Term | None:
    if term.op == "pow" and term.args[0].op == "exp":
        return term.args[1] * term.args[0].args[0]
    return term.args[0] if term.op == "exp" and term.free else None


def _pretty(term: Term) -> Term:
    """Normal forms as people write them: one exponential in a product, and `x^p` for `exp(p*log(x))`."""
    if not term.args or term.op == "lam":
        return term
    if term.op == "not" and term.args[0].op in ("lt", "le"):
        return _pretty(make({"lt": "ge", "le": "gt"}[term.args[0].op], *term.args[0].args))
    factors = term.args if term.op == "mul" else [term]
    exponents = [u for factor in factors if (u := _exponent(factor)) is not None]
    if not exponents:
        return rebuilt(term, list(map(_pretty, term.args)))
    powers, rest = [], []
    for u in exponents:
        logs = [a for a in atoms_of(u) if a.op == "log" and a.free]
        line = linear_in(replace(u, {logs[0]: _HOLE}), _HOLE) if len(logs) == 1 else None
        if line and line[1] is ZERO:
            powers.append(_pretty(logs[0].args[0]) ** simplified(line[0]))
        else:
            rest.append(u)
    joined = (
        [make("exp", _pretty(simplified(total(rest)) if len(rest) > 1 or term.op != "exp" else rest[0]))]
        if rest
        else []
    )
    return product([*(_pretty(f) for f in factors if _exponent(f) is None), *powers, *joined])


def _shown(value: Any, names: Mapping[Term, Term]) -> str:
    return show(_pretty(substitute(value, names))) if isinstance(value, Term) else str(value)


def explain(proof: Proof, quiet: frozenset[str]) -> list[Line]:
    """The noted steps, nested as they depend on each other. Lemmas in `quiet` are too plain to mention."""
    seen: set[Proof] = set()

    def visit(step: Proof, names: Mapping[Term, Term], line: Line) -> None:
        if step in seen:
            return
        seen.add(step)
        routine = line["text"].startswith(("At that end", "The derivative")) and step.note[:1] in (
            ("algebra",),
            ("factors",),
        )
        if step.note and step.note[0] in WORDS and not routine:
            key, *values = step.note
            child = Line(text=WORDS[key].format(*(_shown(v, names) for v in values)), by=[], steps=[])
            line["steps"].append(child)
            line = child
        elif step.rule == "instantiate":
            names = {**names, **{v: substitute(t, names) for v, t in step.args[1] if v.data.startswith("leaf#")}}
        reason = {"smt": "z3", "evaluate": "evaluation"}.get(step.rule)
        if step.rule in ("lemma", "axiom") and step.args[-1] not in quiet:
            reason = step.args[-1].removeprefix(OWN)
        if reason and reason not in line["by"] and not (step.rule == "smt" and step.args[1]):
            line["by"].append(reason)
        if step.rule not in ("ring", "continuous") and not (
            step.note and step.note[0] in ("linearity", "limit", "side")
        ):
            for premise in step.premises:
                visit(premise, names, line)

    top = Line(text="", by=[], steps=[])
    visit(proof, {}, top)
    if top["by"] or not top["steps"]:
        top["steps"].append(Line(text="The claim follows.", by=top["by"], steps=[]))
    return top["steps"]
