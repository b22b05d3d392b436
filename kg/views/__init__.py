"""Self-contained pages: the map of primitives, a name's surroundings, a document and a report."""
