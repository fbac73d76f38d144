"""Which relations are steps, and what the text has assumed where each one stands."""
