"""Training and evaluation: substitution."""
