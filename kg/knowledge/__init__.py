"""What the graph knows: terms, polarity, corrections and the compiled lexicon."""
