"""The trusted base. Only `verify` makes a `Theorem`, and only `certify` turns one into a verdict."""
