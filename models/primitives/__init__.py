"""Training and evaluation: primitives."""
