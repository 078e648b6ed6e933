"""A scenario while it is being edited: its tables, their history, and the text that they are saved as."""
