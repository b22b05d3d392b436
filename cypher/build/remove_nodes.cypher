// Takes the element $ids of nodes that left the sources. One with a correction or a remaining link is only retired.
UNWIND $ids AS id
MATCH (n) WHERE elementId(n) = id AND n:__LABEL__
WITH n, EXISTS { (n)--() } OR any(key IN keys(n) WHERE key STARTS WITH 'correction') AS needed
WHERE NOT (needed AND n.retired IS NOT NULL)
FOREACH (_ IN CASE WHEN needed THEN [1] ELSE [] END | SET n.retired = true, n.kg_hash = 0, n.sources = [])
FOREACH (_ IN CASE WHEN needed THEN [] ELSE [1] END | DELETE n)
RETURN count(CASE WHEN needed THEN 1 END) AS nodes_retired, count(CASE WHEN NOT needed THEN 1 END) AS nodes_deleted
