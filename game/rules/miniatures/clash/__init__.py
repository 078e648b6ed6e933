"""A fifth-edition fight between heroes and their followers, on a second board."""
