"""Training and evaluation: polarity."""
