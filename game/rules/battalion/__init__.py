"""The `battalion` rulebook: hexes, no facing, and results that land at the end of the round."""
