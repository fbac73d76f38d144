"""Approximation by polynomials on the cells of a partition."""

from lemmacheck import lemma

lemma("taylor.squared-remainder.identity", "(M*h^2/2)^2 = M^2*h^4/4")
lemma("taylor.squared-remainder.bound", "R^2 <= M^2*h^4/4", given=["abs(R) <= M*h^2/2"])
lemma("taylor.mistake-unsquared-m", "(M*h^2/2)^2 <= M*h^4/4", given=["M > 0", "h > 0"], expect="refuted")
lemma("taylor.mistake-sixteenth", "R^2 <= M^2*h^4/16", given=["M > 0", "h > 0", "abs(R) <= M*h^2/2"], expect="refuted")
lemma("taylor.mistake-quarter", "(x^2 - a^2 - 2*a*(x - a))^2 <= h^4/4", given=["abs(x - a) <= h"], expect="refuted")
