"""The functions that users call from Python."""

from lemmacheck.errors import InputError
from lemmacheck.outline import Lemma, Texts, Uses, caller, texts, uses
from lemmacheck.run.result import DEFAULT_TIMEOUT, Result, settle


def prove(claim: str, given: Texts = (), *, using: Uses = (), timeout: float = DEFAULT_TIMEOUT) -> Result:
    """Proves or refutes `claim` under the hypotheses `given`, within `timeout` seconds."""
    if not isinstance(claim, str):
        raise InputError(f"a claim is a string, not {claim!r}")
    return settle(Lemma("claim", claim, texts(given), uses(using, caller())), timeout, extras=["proof"])
