"""Tactics that look for proofs and witnesses. Nothing here is trusted: the kernel checks whatever is found."""
