// Delete the nodes whose element ids are $keys. An id can be used again, so our mark is checked.
UNWIND $keys AS key
MATCH (n) WHERE elementId(n) = key AND n.kg_id IS NOT NULL
DETACH DELETE n
