"""What holds in every rulebook: mustering, deployment, arrivals, objectives, conceding and the game master."""
