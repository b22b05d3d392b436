// $links holds [sentence, concept, start, end, contribution], the first two as element ids.
UNWIND $links AS cells
MATCH (s) WHERE elementId(s) = cells[0]
MATCH (c) WHERE elementId(c) = cells[1]
CREATE (s)-[:MENTIONS {kg_source: 'texts', start: cells[2], end: cells[3], contribution: cells[4]}]->(c)
