"""Training and evaluation: classifier."""
