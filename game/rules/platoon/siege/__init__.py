"""Assaults: structures, artillery and siege equipment."""
