"""Boards: their geometry, terrain, paths and sight."""
