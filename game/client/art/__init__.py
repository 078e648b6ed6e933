"""Everything that is drawn, as cached sprites. Nothing here knows of a battle."""
