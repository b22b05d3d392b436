"""The Neo4j server that kg fetches and runs for a home."""
