"""Panels, buttons and type."""
