// Key, content hash and element id of each of our nodes, in a few long rows.
MATCH (n:__LABEL__) WHERE n.kg_id IS NOT NULL
RETURN right(n.kg_id, 1) AS batch, collect([n.kg_id, n.kg_hash, elementId(n)]) AS nodes
