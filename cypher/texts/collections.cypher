// Every collection, with its columns.
MATCH (c:Collection) WHERE c.kg_id STARTS WITH 'col:'
RETURN c.name AS name, c.columns AS columns, c.kinds AS kinds, c.text_columns AS text_columns, c.id_column AS id_column
ORDER BY name
