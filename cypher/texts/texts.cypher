// The texts of the documents $keys.
UNWIND $keys AS key
MATCH (d:Document {kg_id: key})
RETURN key, d.text AS text, d.content AS content
