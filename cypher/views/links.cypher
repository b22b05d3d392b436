// The links between primitives that touch any of $names.
UNWIND $names AS name
MATCH (:Primitive {kg_id: 'p:' + name})-[link:OPPOSITE_OF|BRINGS_ABOUT|UNDOES|IS_A]-(:Primitive)
WHERE link.kg_source IS NOT NULL
RETURN DISTINCT startNode(link).name AS start, type(link) AS type, endNode(link).name AS end,
       coalesce(link.strength, 1.0) AS strength
ORDER BY type = 'IS_A', strength DESC, start, end
