"""Quantifiers, sums, expectations, integrals, limits and rates, each reduced to scalar goals.

This module is the one table of which tactic serves which notion.
"""

from lemmacheck.search.general import (
    bounds,
    chernoff,
    filters,
    induction,
    integrals,
    laws,
    limits,
    logic,
    probability,
    series,
    sums,
    survey,
)

logic.GOALS.update(
    {
        "almost": [laws.on_atoms, filters.almost],
        "not almost": [laws.on_atoms],
        "measurable": [probability.measurable],
        "integrable": [probability.integrable],
        "not integrable": [laws.not_integrable],
        "follows": [laws.in_product, probability.by_definition],
        "independent": [laws.in_product, probability.by_definition],
        "eventually": [limits.eventually],
        "tends": [limits.tends, series.converges],
        "grows": [limits.tends],
        "slope": [limits.slope],
        "has_area": [integrals.has_area],
        "not has_area": [integrals.lacks_area],
        "finitely_many": [integrals.finitely_many],
    }
)
survey.VALUES.update(
    {
        "sum": [sums.range_value, series.simple_sum],
        "prod": [sums.range_value],
        "maximum": [sums.range_value],
        "expect": [probability.expect_value],
        "area": [integrals.area_value],
        "lim": [limits.limit_value],
        "derivative": [limits.derivative_value],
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
        "expect": probability.expect_facts,
        "area": integrals.area_facts,
        "lim": limits.limit_facts,
    }
)
survey.PAIRS.update({**dict.fromkeys(("sum", "prod", "maximum"), sums.range_pair), "factorial": sums.factorial_pair})
logic.PLANS.extend(
    [limits.plans, sums.plans, chernoff.plans, induction.early_plans, bounds.plans, series.plans, induction.late_plans]
)
logic.CLOSED.append(laws.by_enumeration)
filters.SUPPORTS.append(laws.supports)
limits.CLOSED_FORMS.append(series.closed_form)
