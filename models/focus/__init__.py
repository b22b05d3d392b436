"""Training and evaluation: focus."""
