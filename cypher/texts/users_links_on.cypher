// The links without our mark on the nodes whose element ids are $keys.
UNWIND $keys AS key
MATCH (n)-[link]-() WHERE elementId(n) = key AND link.kg_source IS NULL
RETURN DISTINCT elementId(link) AS link
