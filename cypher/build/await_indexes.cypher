// Waits until our own indexes are filled.
CALL db.awaitIndex($name, 1800)
