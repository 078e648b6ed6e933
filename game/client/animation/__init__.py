"""Plays the events of each step on the stage."""
