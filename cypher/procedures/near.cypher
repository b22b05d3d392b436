// A concept's nearest neighbours in AffectiveSpace.
// signature: (name::STRING) :: (name::STRING, polarity::FLOAT, similarity::FLOAT)
// mode: read
WITH $name AS given
// include: lookup/resolve
WITH node AS start WHERE start.embedding IS NOT NULL
CALL db.index.vector.queryNodes('kg_affective_space', 40, start.embedding) YIELD node, score
WHERE node <> start AND node.kg_id IS NOT NULL
RETURN node.name AS name, node.polarity AS polarity, 2 * score - 1 AS similarity ORDER BY similarity DESC LIMIT 15
