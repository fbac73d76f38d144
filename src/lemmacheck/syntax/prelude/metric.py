"""Metric spaces: a space `S` with a distance `rho`, the diameter of a set, and the continuity of a real function."""

from lemmacheck.syntax.prelude.entry import Entry

_RHO = "rho in S -> S -> Real"
_DISTANCES = "all(defined(rho(u, v)) for u, v in S)"
_OF_SET = f"{_DISTANCES} and all(defined(C(u)) for u in S)"
_OF_FUNCTION = f"{_DISTANCES} and all(defined(m(u)) for u in S)"

NOTIONS = [
    Entry(
        f"pseudometric({_RHO})",
        """all(rho(u, u) = 0 for u in S) and all(rho(u, v) = rho(v, u) for u, v in S)
           and all(rho(u, w) <= rho(u, v) + rho(v, w) for u, v, w in S)""",
    ),
    Entry(f"metric({_RHO})", "pseudometric(rho) and all(rho(u, v) = 0 implies u = v for u, v in S)"),
    Entry(
        f"has_diameter({_RHO}, C in Set(S))",
        "any(C(u) for u in S) and any(all(rho(u, v) <= K for u, v in C) for K in Real)",
        _OF_SET,
    ),
    Entry(
        f"diameter({_RHO}, C in Set(S))",
        "sup(sup(rho(u, v) for v in C) for u in C)",
        f"{_OF_SET} and has_diameter(rho, C)",
    ),
    Entry(
        f"has_modulus({_RHO}, m in S -> Real, r)",
        """all(rho(u, u) <= r for u in S)
           and any(all(rho(u, v) <= r implies abs(m(u) - m(v)) <= K for u, v in S) for K in Real)""",
        _OF_FUNCTION,
    ),
    Entry(
        f"modulus({_RHO}, m in S -> Real, r)",
        "sup(sup(abs(m(u) - m(v)) for v in S if rho(u, v) <= r) for u in S)",
        f"{_OF_FUNCTION} and has_modulus(rho, m, r)",
    ),
    Entry(
        f"uniformly_continuous({_RHO}, m in S -> Real)",
        """all(any(all(rho(u, v) <= delta implies abs(m(u) - m(v)) <= eps for u, v in S) for delta in (0, oo))
               for eps in (0, oo))""",
        _OF_FUNCTION,
    ),
]
