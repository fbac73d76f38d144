import pytest

from lemmacheck.kernel.axioms import total_formula
from lemmacheck.kernel.proof import verify
from lemmacheck.library import index


@pytest.mark.parametrize("topic", index.TOPICS)
def test_each_stored_certificate_proves_what_its_lemma_states(topic):
    for lemma in index.lemmas_of(topic):
        theorem = verify(index.proof_of(lemma.id), index.proof_of)
        assert theorem.formula is total_formula("; ".join(lemma.given), lemma.claim), lemma.id


def test_names_are_unique_and_nothing_else_is_stored():
    names = [lemma.id for topic in index.TOPICS for lemma in index.lemmas_of(topic)]
    assert names == list(index.stored())
