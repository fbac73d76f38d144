"""Deep classical theorems, taken without proof. Each is a name, its hypotheses, its claim and its source."""

from lemmacheck.kernel.cited import classical, conditioning, convergence, geometry, information

CITED = [row for subject in (classical, geometry, conditioning, convergence, information) for row in subject.THEOREMS]
