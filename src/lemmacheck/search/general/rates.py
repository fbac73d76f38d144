from lemmacheck.search.effort import Stuck


def prove(meaning, context, tactic):
    raise Stuck
