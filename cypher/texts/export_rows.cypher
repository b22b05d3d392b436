// The documents of the collection $key in order, or only the one called $id, with the properties named in $columns.
MATCH (:Collection {kg_id: $key})<-[:IN_COLLECTION {kg_source: 'texts'}]-(d:Document)
WHERE $id IS NULL OR d.id = $id
WITH d ORDER BY d.position
RETURN [name IN $columns | CASE WHEN name = 'col_' + d.text_column THEN d.text ELSE d[name] END] AS cells,
  d.id AS id, d.label AS label, d.polarity AS polarity, d.score AS score, d.digest AS digest
