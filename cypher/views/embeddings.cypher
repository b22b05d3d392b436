// Every primitive, with what the map's layout needs.
MATCH (primitive:Primitive)
WHERE primitive.kg_id IS NOT NULL
RETURN primitive.name AS name, coalesce(primitive.members, 0) AS members, coalesce(primitive.embedding, []) AS embedding
ORDER BY name
