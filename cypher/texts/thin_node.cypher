// Delete up to $limit links of the node whose element id is $key.
MATCH (n)-[link]-() WHERE elementId(n) = $key
WITH DISTINCT link LIMIT $limit
DELETE link
RETURN count(*) AS deleted
