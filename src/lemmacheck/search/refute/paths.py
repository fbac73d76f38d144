def counterexample(refuter, level):
    return None
