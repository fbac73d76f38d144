"""From files to sentences of words and formulas, as tokens that know where they were written."""
