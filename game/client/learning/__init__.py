"""Learning the game in it: the rules under the cursor, tips on the field, and the guided battles."""
