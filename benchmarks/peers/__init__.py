"""Other tools, each asked as a user who knows it well would ask. A module has one function, `decide(question)`."""
