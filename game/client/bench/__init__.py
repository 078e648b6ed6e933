"""Times the real client: its frames, its launch, opening a saved battle, and its memory."""
