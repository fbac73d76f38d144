"""Proves the library again from its outlines and stores the certificates: `python -m lemmacheck.run.rebuild [ID...]`.

A stored certificate that still proves its lemma from the lemmas before it is kept, unless its id is given.
"""

import json
import sys
import time

from flint import ctx

from lemmacheck.errors import LemmacheckError, Rejected
from lemmacheck.kernel.certificate import Writer
from lemmacheck.kernel.definedness import plain
from lemmacheck.kernel.proof import Proof, verify
from lemmacheck.library import index
from lemmacheck.outline import Lemma
from lemmacheck.search import steps
from lemmacheck.search.effort import Effort, OutOfTime
from lemmacheck.search.general.context import Context
from lemmacheck.search.outlines import Follower
from lemmacheck.search.points import PRECISION
from lemmacheck.search.tidy import tidied
from lemmacheck.syntax.build import conj, implies
from lemmacheck.syntax.scope import generic_scope


def _proof(lemma: Lemma, proofs: dict[str, Proof], afresh: bool) -> Proof:
    def earlier(name: str) -> Proof:
        if name not in proofs:
            raise Rejected(f"`{name}` is not an earlier lemma")
        return proofs[name]

    scope = generic_scope()
    condition, claim = plain(conj(scope.hypotheses(lemma.given))), plain(scope.formula(lemma.claim))
    try:
        if not afresh and verify(index.proof_of(lemma.id), earlier).formula is implies(condition, claim):
            return index.proof_of(lemma.id)
    except Rejected:
        pass
    effort = Effort(seconds=30)
    context = Context(effort).assuming(condition).knowing(scope.variables)
    found = Follower(total=True).follow(context, scope, claim, lemma.using, lemma.proof, lemma.place)
    proof = tidied(effort, steps.discharge(condition, found))
    if verify(proof, earlier).formula is not implies(condition, claim):
        raise Rejected("the proof is of another formula")
    return proof


def main(afresh: list[str]) -> int:
    sys.setrecursionlimit(20_000)
    ctx.prec = PRECISION
    proofs: dict[str, Proof] = {}
    steps.building = {}
    for name, lemma in index.lemmas().items():
        start = time.monotonic()
        try:
            proofs[name] = _proof(lemma, proofs, name in afresh)
            steps.building[name] = proofs[name].formula
        except (LemmacheckError, OutOfTime) as error:
            print(f"{name} ({time.monotonic() - start:.1f} s): {str(error) or 'out of time'}", flush=True)
    lines = []
    for name, proof in proofs.items():
        writer = Writer(notes=False)
        writer.proof(proof)
        lines.append(
            json.dumps([name, index.lemmas()[name].title, writer.terms, writer.steps], separators=(",", ":")) + "\n"
        )
    index.STORE.write_text("".join(lines), newline="\n")
    print(f"{len(proofs)} of {len(index.lemmas())} lemmas proved")
    return int(len(proofs) < len(index.lemmas()))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
