"""Users' texts in the graph: storing, rescoring, exporting and removing them."""
