"""Generated skirmishes, batches of battles, and what can be said of a battle afterwards."""
