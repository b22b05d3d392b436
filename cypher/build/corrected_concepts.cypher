// Users' corrections of concepts; `pos` is null for one that holds for every part of speech.
MATCH (c:Concept) WHERE c.revision IS NOT NULL AND c.kg_id IS NOT NULL
UNWIND [key IN keys(c) WHERE key STARTS WITH 'correction'] AS key
RETURN c.name AS name, split(key, '_')[1] AS pos, c[key] AS value
