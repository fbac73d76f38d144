"""Terms, and the statement language that denotes them."""
