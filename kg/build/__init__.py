"""The build: stages joined by cached tables, and their way into the graph."""
