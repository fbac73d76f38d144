"""Generated statements, and checks of their verdicts by code that shares nothing with lemmacheck."""
