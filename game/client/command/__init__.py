"""From what the player points at to orders, and the orders that give themselves. Nothing here draws."""
