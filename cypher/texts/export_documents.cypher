// The documents $keys as paths: their parts, and what our links lead to from those.
UNWIND $keys AS key
MATCH (d:Document {kg_id: key})
// include: texts/parts
UNWIND parts + d AS node
MATCH path = (node)-[link]->() WHERE link.kg_source IS NOT NULL AND NOT link:READ_FROM
RETURN path
