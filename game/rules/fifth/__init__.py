"""Fifth-edition stat blocks, which more than one rulebook fights with. This is not a rulebook itself."""
