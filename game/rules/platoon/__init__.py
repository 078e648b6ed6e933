"""The `platoon` rulebook: hexes with facing, commanders, shock and morale, heroes and spells."""
