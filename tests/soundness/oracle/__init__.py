"""A second reading of the language, on fractions and mpmath intervals. Nothing here imports lemmacheck."""
