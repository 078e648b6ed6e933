"""Scenarios, rosters, records and settings: everything that is read from disk or written to it."""
