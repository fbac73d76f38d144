"""Quantifiers, sums, expectations, integrals, limits and rates, each reduced to scalar goals.

This module is the one table of which tactic serves which notion.
"""

from lemmacheck.search.general import filters, induction, limits, logic, sums, survey

logic.GOALS.update(
    {
        "almost": filters.almost,
        "eventually": limits.eventually,
        "tends": limits.tends,
        "grows": limits.tends,
        "slope": limits.slope,
    }
)
survey.VALUES.update(
    {
        **dict.fromkeys(("sum", "prod", "maximum"), sums.range_value),
        "lim": limits.limit_value,
        "derivative": limits.derivative_value,
    }
)
survey.FACTS.update(
    {
        "sum": sums.sum_facts,
        "prod": sums.product_facts,
        "maximum": sums.maximum_facts,
        "sup": sums.supremum_facts,
        "factorial": sums.factorial_facts,
        "binomial": sums.binomial_facts,
        "lim": limits.limit_facts,
    }
)
survey.PAIRS.update({**dict.fromkeys(("sum", "prod", "maximum"), sums.range_pair), "factorial": sums.factorial_pair})
logic.PLANS.extend([limits.plans, sums.plans, induction.plans])
