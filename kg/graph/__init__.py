"""Neo4j: the schema, the connection and the one write path."""
