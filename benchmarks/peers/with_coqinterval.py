"""Coq's `interval` and `integral` tactics on the box that the hypotheses give. Checking the proof term is not timed."""

import subprocess
from functools import cache

from benchmarks.peers.lowering import lowered, positive_form
from benchmarks.peers.question import Inexpressible, Question
from lemmacheck.syntax.terms import Term, opened, ordered, substitute, subterms

_PRELUDE = r"""
Require Import Reals Flocq.Core.Core Coquelicot.Coquelicot Interval.Tactic.
Open Scope R_scope.
Ltac each tactic := lazymatch goal with
  | |- _ /\ _ => split; each tactic
  | |- _ \/ _ => (left; each tactic) || (right; each tactic)
  | |- True => exact I
  | _ => tactic tt
  end.
"""
_NATIVE = ("tan", "xlogy", "integral_between")
_ASIN = "2 * atan ({0} / (1 + sqrt (1 - {0} * {0})))"
_FORMS = {
    **{op: op + " {0}" for op in ("exp", "sqrt", "sin", "cos", "tan", "atan")},
    **{"log": "ln {0}", "abs": "Rabs {0}", "neg": "- {0}", "div": "{0} / {1}", "xlogy": "{0} * ln {1}", "pi": "PI"},
    **{"min": "({0} + {1} - Rabs ({0} - {1})) / 2", "max": "({0} + {1} + Rabs ({0} - {1})) / 2", "asin": _ASIN},
    **{"lt": "0 < {1} - {0}", "le": "0 <= {1} - {0}", "eq": "0 <= {1} - {0} <= 0", "ne": "{1} - {0} <> 0"},
    **{"floor": "IZR (Zfloor {0})", "pow": "exp ({1} * ln {0})", "true": "True", "false": "False"},
    "Phi": "1 / 2 + RInt (fun z => exp (- (z * z) / 2)) 0 {0} / sqrt (2 * PI)",
    "integral_between": "RInt {0} {1} {2}",
}
_INFIX = {"add": " + ", "mul": " * ", "and": r" /\ ", "or": r" \/ "}


def _text(term: Term) -> str:
    op, args = term.op, term.args
    if op == "num":
        return f"({term.data})"
    if op == "var" and term.sort.is_number:
        return "x_" + term.data.encode().hex()
    if op == "lam":
        return "(fun {} => {})".format(*map(_text, opened(term)))
    if op == "pow" and args[1].op == "num" and args[1].data.q in (1, 2, 4):
        roots = int(args[1].data.q) // 2
        return f"(powerRZ {'(sqrt ' * roots}{_text(args[0])}{')' * roots} ({args[1].data.p}))"
    if op not in _FORMS and op not in _INFIX:
        raise Inexpressible(op)
    parts = [_text(a) for a in args]
    return f"({_INFIX[op].join(parts) if op in _INFIX else _FORMS[op].format(*parts)})"


@cache
def _coq() -> subprocess.Popen[str]:
    pipe = subprocess.PIPE
    coq = subprocess.Popen(["coqtop", "-q"], stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True)
    if "Error" in (output := _run(coq, _PRELUDE)):
        raise ImportError(f"coqtop cannot load Interval: {' '.join(output.partition('Error')[2].split())[:100]}")
    return coq


def _run(coq: subprocess.Popen[str], script: str) -> str:
    assert coq.stdin and coq.stdout
    print(script, 'Goal True. idtac "@ready". Abort.', sep="\n", file=coq.stdin, flush=True)
    output = ""
    while not output.endswith("@ready\n"):
        if not (line := coq.stdout.readline()):
            raise EOFError("coqtop has ended")
        output += line
    return output


def _ladder(claim: Term, bounded: list[str]) -> list[tuple[str, float]]:
    """Tactics from the cheapest on, each with its share of the time limit."""
    if any(t.op in ("Phi", "integral_between") for t in subterms(claim)):
        return [("integral", 0.2), ("integral with (i_degree 20, i_fuel 1000, i_prec 80)", 0.4)]
    if not claim.free:
        return [(f"interval with (i_prec {bits})" if bits else "interval", 0.4) for bits in (0, 120, 600, 4000)]
    steps = [(f"i_autodiff {x}, i_depth 12", 0.1) for x in bounded[:1]]
    steps += [(f"i_taylor {x}, i_depth {k}", share) for k, share in ((12, 0.1), (30, 0.4)) for x in bounded[:2]]
    steps += [(f"i_taylor {x}, i_degree 16, i_depth 50, i_prec 100", 0.4) for x in bounded[:1]]
    bisected = "".join(f"i_bisect {x}, " for x in bounded)
    return [("interval", 0.2), *((f"interval with ({bisected}{options})", share) for options, share in steps)]


def decide(question: Question) -> str | None:
    coq, problem = _coq(), question.problem(_NATIVE)
    claim, (lows, highs) = problem.claim, problem.box()
    for x, value in (h.args for h in problem.given if h.op == "eq"):
        if x.op == "var" and x not in value.free and value.sort.fits(x.sort):
            claim = lowered(substitute(claim, {x: value}), _NATIVE)
    context = ""
    for x in ordered(claim.free):
        ends = [(a, b) for a, b in ((lows.get(x), x), (x, highs.get(x))) if a is not None and b is not None]
        context += f"forall {_text(x)} : R, " + "".join(f"{_text(a)} <= {_text(b)} -> " for a, b in ends)
    goals = {"proved": _text(positive_form(claim))}
    if not claim.free and not any(h.free for h in problem.given):
        goals["refuted"] = _text(positive_form(claim, negated=True))
    for tactic, share in _ladder(claim, [_text(x) for x in ordered(claim.free) if x in lows and x in highs]):
        for verdict, goal in goals.items():
            attempt = f"timeout {max(1, round(share * question.timeout))} solve [each ltac:(fun _ => {tactic})]"
            proof = f'intros; tryif assert_succeeds ({attempt}) then idtac "@solved" else idtac.'
            if "@solved\n" in _run(coq, f"Goal {context}{goal}.\n{proof}\nAbort."):
                return verdict
    return None
