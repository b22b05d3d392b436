"""Training and evaluation: aspects."""
