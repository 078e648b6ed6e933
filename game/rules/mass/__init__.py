"""The `mass` rulebook: squares of 30 feet, units of thousands, and fifth-edition stat blocks."""
