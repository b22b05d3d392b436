// The types that each of the properties $columns has in the collection $key.
MATCH (:Collection {kg_id: $key})<-[:IN_COLLECTION {kg_source: 'texts'}]-(d:Document)
UNWIND $columns AS name
WITH name, CASE WHEN name = 'col_' + d.text_column THEN '' ELSE d[name] END AS cell WHERE cell IS NOT NULL
RETURN name, collect(DISTINCT replace(valueType(cell), ' NOT NULL', '')) AS types
