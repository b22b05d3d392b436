// For each of the documents $keys, how many links go with it, those between two of its parts counted twice.
UNWIND $keys AS key
MATCH (d:Document {kg_id: key})
// include: texts/parts
RETURN d.kg_id AS key, reduce(links = 0, part IN parts + d | links + COUNT { (part)--() }) AS links
