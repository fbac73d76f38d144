"""Coverage-guided fuzzing with atheris. These are commands, and pytest does not run them."""
