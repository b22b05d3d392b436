"""Readers of users' files, one for each format. `loaders.tables` chooses among them."""
