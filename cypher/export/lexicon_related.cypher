// The links of the given $types between concepts whose polarities have one sign and are at least $least in size.
MATCH (c:Concept) WHERE c.kg_id IS NOT NULL AND abs(c.polarity) >= $least
MATCH (c)-[link]->(other:Concept)
WHERE type(link) IN $types AND link.kg_source IS NOT NULL AND abs(other.polarity) >= $least AND c.polarity * other.polarity > 0
RETURN c.name AS concept, other.name AS other, type(link) AS type, coalesce(link.score, link.weight, 1.0) AS weight
