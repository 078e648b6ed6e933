"""What every rulebook runs on: the world, dice, orders, events, odds, views and the battle itself."""
