// Delete the parts of the documents $keys. A part that the user links to is only retired. Gives the number of those.
UNWIND $keys AS key
MATCH (d:Document {kg_id: key})
// include: texts/parts
WITH d, parts, [part IN parts WHERE EXISTS { (part)-[link]-() WHERE link.kg_source IS NULL }] AS kept
FOREACH (part IN [one IN parts WHERE NOT one IN kept] | DETACH DELETE part)
WITH d, kept
CALL (kept) {
  UNWIND kept AS part
  MATCH (part)-[link]-() WHERE link.kg_source IS NOT NULL
  WITH DISTINCT link
  DELETE link
}
FOREACH (part IN kept | SET part.retired = true CREATE (d)-[:HAS_RETIRED {kg_source: 'texts'}]->(part))
RETURN sum(size(kept)) AS retired
