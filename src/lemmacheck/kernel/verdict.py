"""The only way to a verdict other than `unknown`."""

from lemmacheck.errors import Rejected, SortError
from lemmacheck.kernel.meaning import Meaning, Witness
from lemmacheck.kernel.proof import Lemmas, Proof, Theorem, verify
from lemmacheck.syntax.statement import Statement


def certify(statement: Statement, verdict: str, proof: Proof, witness: Witness | None, lemmas: Lemmas) -> Theorem:
    """Accepts the proof if it shows what the verdict says. The verdict `satisfiable` is about the hypotheses alone."""
    meaning = Meaning(statement)
    if verdict in ("proved", "vacuous"):
        required = meaning.proved if verdict == "proved" else meaning.vacuous
    elif verdict in ("refuted", "undefined", "satisfiable") and witness is not None:
        try:
            required = meaning.at(witness, verdict)
        except SortError as error:
            raise Rejected(f"the witness does not fit: {error}") from None
    else:
        raise Rejected(f"`{verdict}` is not a verdict, or lacks its witness")
    theorem = verify(proof, lemmas)
    if theorem.formula is not required:
        raise Rejected(f"the proof shows {theorem.formula}, which is not what `{verdict}` requires")
    return theorem
