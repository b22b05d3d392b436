"""Options and output of the commands that need only the core."""
