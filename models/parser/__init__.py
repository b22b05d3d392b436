"""Training and evaluation: parser."""
