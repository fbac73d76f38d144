"""From a step and its context to questions for the prover, and from the answers to a verdict."""
