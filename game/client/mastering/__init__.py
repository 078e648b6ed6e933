"""Running a battle for a table of players: real dice, overruling, the pinned view and the turn clock."""
