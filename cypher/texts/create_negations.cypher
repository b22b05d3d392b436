// $links holds [the sentence's element id, the negation's properties].
UNWIND $links AS cells
MATCH (s) WHERE elementId(s) = cells[0]
CREATE (s)-[:HAS_NEGATION {kg_source: 'texts'}]->(n:Negation)
SET n = cells[1]
