// The names of the indexes, those of constraints included.
SHOW INDEXES YIELD name
