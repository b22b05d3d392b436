// The polarity and leading mood of every primitive.
MATCH (primitive:Primitive)
WHERE primitive.kg_id IS NOT NULL
RETURN primitive.name AS name, primitive.polarity AS polarity, head(primitive.moods) AS mood
