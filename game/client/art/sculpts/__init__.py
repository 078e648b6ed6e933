"""The miniatures, each sculpted once in the round and seen from the side, the front or the back."""
