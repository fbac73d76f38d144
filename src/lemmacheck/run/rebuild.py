"""Proves the library again from its outlines: `python -m lemmacheck.run.rebuild [TOPIC...] [ID...]`.

A stored certificate that still proves its lemma from the lemmas before it is kept, unless its id is given. With
arguments, only the topics that they name or belong to are visited.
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
    effort = Effort(seconds=120)
    context = Context(effort).assuming(condition).knowing(scope.variables)
    found = Follower(total=True).follow(context, scope, claim, lemma.using, lemma.proof, lemma.place)
    proof = tidied(effort, steps.discharge(condition, found))
    if verify(proof, earlier).formula is not implies(condition, claim):
        raise Rejected("the proof is of another formula")
    return proof


def _line(lemma: Lemma, proof: Proof) -> str:
    writer = Writer(notes=False)
    writer.proof(proof)
    return json.dumps([lemma.id, lemma.title, writer.terms, writer.steps], separators=(",", ":")) + "\n"


def main(chosen: list[str]) -> int:
    sys.setrecursionlimit(20_000)
    ctx.prec = PRECISION
    proofs: dict[str, Proof] = {}
    steps.building = {}
    failures = 0
    for topic in index.TOPICS:
        lemmas = index.lemmas_of(topic)
        visited = not chosen or topic in chosen or any(lemma.id in chosen for lemma in lemmas)
        for lemma in lemmas:
            start = time.monotonic()
            try:
                proofs[lemma.id] = _proof(lemma, proofs, lemma.id in chosen) if visited else index.proof_of(lemma.id)
                steps.building[lemma.id] = proofs[lemma.id].formula
            except (LemmacheckError, OutOfTime) as error:
                failures += 1
                print(f"{lemma.id} ({time.monotonic() - start:.1f} s): {str(error) or 'out of time'}", flush=True)
        if visited:
            lines = (_line(lemma, proofs[lemma.id]) for lemma in lemmas if lemma.id in proofs)
            (index.STORE / f"{topic}.jsonl").write_text("".join(lines), newline="\n")
    print(f"{len(proofs)} of {len(proofs) + failures} lemmas proved")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
