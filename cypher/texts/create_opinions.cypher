// $links holds [sentence, aspect, start, end, polarity, label], the first two as element ids.
UNWIND $links AS cells
MATCH (s) WHERE elementId(s) = cells[0]
MATCH (a) WHERE elementId(a) = cells[1]
CREATE (s)-[:ABOUT {kg_source: 'texts', start: cells[2], end: cells[3], polarity: cells[4], label: cells[5]}]->(a)
