"""The `miniatures` rulebook: an open table, morale and clashes of heroes."""
