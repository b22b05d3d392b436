// Delete up to $limit links of a document that is too large to delete at once. Without its hash it counts as changed,
// so an ingest would mend it if the removal were given up.
MATCH (d:Document {kg_id: $key})
REMOVE d.content
// include: texts/parts
UNWIND parts + d AS node
MATCH (node)-[link]-() WHERE link.kg_source IS NULL OR link:LEADS_TO|IN_TOPIC|MEANS|FOCUS_ON
WITH DISTINCT link LIMIT $limit
DELETE link
RETURN count(*) AS deleted
