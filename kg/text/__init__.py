"""Analysis of text: parse, concepts, patterns, negations and aspects."""
