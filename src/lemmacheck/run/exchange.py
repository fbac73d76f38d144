"""Certificates that leave the project and come back: the tasks behind `export`, `replay` and `--recheck`."""

from collections.abc import Iterator, Mapping
from typing import Any

from flint import ctx

from lemmacheck.errors import InputError, Rejected
from lemmacheck.kernel.proof import Lemmas, Proof
from lemmacheck.kernel.verdict import certify
from lemmacheck.library import index
from lemmacheck.outline import OWN
from lemmacheck.run import describe, stored
from lemmacheck.search.points import PRECISION
from lemmacheck.syntax.statement import read_statement


def _inlined(proof: Proof, lemmas: Lemmas, done: dict[Proof, Proof]) -> Proof:
    for step in proof.steps():
        if step in done:
            continue
        if step.rule == "lemma":
            done[step] = _inlined(lemmas(step.args[1]), lemmas, done)
        else:
            done[step] = Proof(step.rule, [done[premise] for premise in step.premises], *step.args)
    return done[proof]


def export(text: str, certificates: Mapping[str, str]) -> Iterator[str]:
    """An accepted certificate, with the proof of each lemma that it uses in place of the lemma's name."""
    proofs = {OWN + id: stored.read(used).proof for id, used in certificates.items()}
    certificate, done = stored.read(text), dict[Proof, Proof]()

    def whole(found: Any) -> Any:
        return found._replace(proof=_inlined(found.proof, lambda name: proofs.get(name) or index.proof_of(name), done))

    yield stored.write(certificate.lemma, whole(certificate.found), certificate.example and whole(certificate.example))


def obligations(text: str) -> Iterator[list[str]]:
    """The z3 steps of an exported certificate."""
    certificate = stored.read(text)
    proofs = [found.proof for found in (certificate.found, certificate.example) if found]
    yield list(dict.fromkeys(script for proof in proofs for script in describe.obligations(proof)))


def _no_lemma(name: str) -> Proof:
    raise Rejected(f"it leans on the lemma `{name}`; `lemmacheck export` writes a certificate that stands alone")


def replay(text: str) -> Iterator[dict[str, Any]]:
    """The verdict that the kernel accepts, or `unknown` with its objection. Nothing is searched."""
    ctx.prec = PRECISION
    try:
        lemma, found, example = stored.read(text)
    except Rejected as error:
        raise InputError(str(error)) from None
    statement = read_statement(lemma.claim, lemma.given)
    head = {"id": lemma.id, "claim": lemma.claim, "given": list(lemma.given)}
    try:
        theorem = certify(statement, found.verdict, found.proof, found.witness, _no_lemma)
        if example:
            certify(statement, example.verdict, example.proof, example.witness, _no_lemma)
    except Rejected as error:
        yield {**head, "verdict": "unknown", "reason": f"the kernel rejected the certificate: {error}"}
    else:
        yield head | describe.settled(statement, found, example, theorem, frozenset())


def second_opinion(script: str, seconds: float) -> Iterator[str]:
    """What cvc5 answers. It does not always keep to its limit, so the caller enforces one too."""
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", str(int(seconds * 1000)))
    parser, answer = cvc5.InputParser(solver), ""
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "step")
    while not (command := parser.nextCommand()).isNull():
        answer += command.invoke(solver, parser.getSymbolManager())
    yield answer.strip()
