"""Forms made from schemas, and the lists and choosers that they open."""
