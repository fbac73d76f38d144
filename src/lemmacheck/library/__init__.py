"""Classical lemmas, each proved once from the axioms. A lemma's stored certificate is replayed on first use."""
