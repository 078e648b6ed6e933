"""How the computer attacks and defends a fortress."""
