"""Small tasks that a worker does for the runner."""

from collections.abc import Iterator, Mapping

from lemmacheck.outline import Lemma
from lemmacheck.run import tasks
from lemmacheck.syntax.statement import read_statement


def settle(
    lemma: Lemma, seconds: float, certificates: Mapping[str, str], extras: frozenset[str]
) -> Iterator[tasks.Answer]:
    """With the extra `links if surprised`, the links of a chain are searched only after an unexpected verdict."""
    for answer in tasks.settle(lemma, seconds, certificates, extras):
        yield answer
        if "links if surprised" in extras and answer["verdict"] == lemma.expect:
            return


def read(lemma: Lemma) -> Iterator[None]:
    """Raises an `InputError` unless the statement can be read."""
    read_statement(lemma.claim, lemma.given)
    yield None
