// Record the columns of the collection $key.
MATCH (c:Collection {kg_id: $key})
SET c += $properties
