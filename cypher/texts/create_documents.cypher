// Create $documents ({key, properties}) in the collection $key.
MATCH (c:Collection {kg_id: $key})
UNWIND $documents AS row
CREATE (d:Document)-[:IN_COLLECTION {kg_source: 'texts'}]->(c)
SET d = row.properties, d.kg_id = row.key
