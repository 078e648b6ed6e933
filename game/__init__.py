"""Wartable: tabletop mass-battle rulebooks on one engine. Scripts start from `game.api`."""

__version__ = "0.1.0"
