// The links without our mark on the documents $keys and their parts, by element id, as one may join two documents.
UNWIND $keys AS key
MATCH (d:Document {kg_id: key})
// include: texts/parts
UNWIND parts + d AS node
MATCH (node)-[link]-() WHERE link.kg_source IS NULL
RETURN DISTINCT elementId(link) AS link
