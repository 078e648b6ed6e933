"""Sound. All of it is synthesised, and none of it is needed to play."""
