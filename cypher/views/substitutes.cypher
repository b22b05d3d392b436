// The substitution links among the concepts in $names: one for each pair, with its best score.
UNWIND $names AS name
MATCH (concept:Concept {kg_id: 'c:' + name})-[link:SUBSTITUTES]-(other:Concept)
WHERE link.kg_source IS NOT NULL AND name < other.name AND other.name IN $names
RETURN name AS start, other.name AS end, max(link.score) AS score
ORDER BY start, end
