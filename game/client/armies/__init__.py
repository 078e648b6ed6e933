"""Building armies: the roster, the form for a piece, and the pages that keep them."""
