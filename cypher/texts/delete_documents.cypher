// Delete the documents $keys with their parts.
UNWIND $keys AS key
MATCH (d:Document {kg_id: key})
// include: texts/parts
FOREACH (node IN parts + d | DETACH DELETE node)
