"""The editor's tools: what the pointer does on the map."""
