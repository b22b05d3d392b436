// Add mentions to the $aspects ({key, name, mentions, negative, positive}) of the collection $key. Gives their element ids.
MATCH (collection:Collection {kg_id: $key})
UNWIND $aspects AS row
MERGE (a:Aspect {kg_id: row.key})
ON CREATE SET a.name = row.name, a.collection = collection.name
FOREACH (_ IN CASE WHEN a.mentions IS NULL THEN [1] ELSE [] END | CREATE (collection)-[:HAS_ASPECT {kg_source: 'texts'}]->(a))
SET a.mentions = coalesce(a.mentions, 0) + row.mentions, a.negative = coalesce(a.negative, 0) + row.negative,
  a.positive = coalesce(a.positive, 0) + row.positive, a.retired = null
RETURN collect(elementId(a)) AS ids
