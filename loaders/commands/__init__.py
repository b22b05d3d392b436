"""Options and output of the commands that read users' files."""
