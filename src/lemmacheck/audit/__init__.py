"""Checks the derivations of a document, step by step, under the hypotheses that its text states."""

from lemmacheck.audit.documents import audit
from lemmacheck.audit.statements import statement_text

__all__ = ["audit", "statement_text"]
