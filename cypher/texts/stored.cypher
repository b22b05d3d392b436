// Those of the documents $keys that are stored, with their content's hash and the names of the user's columns.
UNWIND $keys AS key
MATCH (d:Document {kg_id: key})
RETURN key, d.content AS content, [name IN keys(d) WHERE name STARTS WITH 'col_'] AS columns
