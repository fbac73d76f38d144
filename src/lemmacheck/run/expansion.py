"""Terms made ready for the evaluator, which looks neither inside a user's definitions nor under a law."""

from functools import lru_cache

from lemmacheck.kernel.definedness import unfolded
from lemmacheck.syntax.build import between, builtin, forall, implies, lt
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import ONE, TRUE, Term, fresh, lam, opened, rebuilt


def _over_atoms(term: Term) -> Term:
    (law, f), i = term.args, fresh("i", INT, term.free)
    weight, atom, n = law.args
    if term.op == "expect":
        return builtin("sum", lam(i, weight(i) * f(atom(i))), 1, n)
    return (
        forall(i, implies(between(ONE, i, n), implies(lt(0, weight(i)), f(atom(i))))) if term.op == "almost" else TRUE
    )


@lru_cache(maxsize=1 << 12)
def expanded(term: Term) -> Term:
    if term.op == "call":
        return expanded(unfolded(term))
    if term.op == "lam":
        x, body = opened(term)
        return lam(x, expanded(body))
    if term.op in ("expect", "almost", "integrable") and term.args[0].op == "Finite":
        return expanded(_over_atoms(term))
    if term.op == "measurable" and term.args[0].sort.args[0] is INT:
        return TRUE
    if term.op in ("eq", "le") and term.args[0] is term.args[1]:
        return TRUE  # two balls around one irrational number would not show it
    return rebuilt(term, [expanded(a) for a in term.args]) if term.args else term
