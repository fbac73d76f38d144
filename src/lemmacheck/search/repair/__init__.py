"""What is right when a claim is wrong: the best value of a constant, and the nearest statements that hold."""
