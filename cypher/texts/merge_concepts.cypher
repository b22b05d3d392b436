// The element ids of $concepts ({name, polarity}), in order. One that no build has written is made.
UNWIND $concepts AS row
MERGE (c:Concept {kg_id: 'c:' + row.name})
ON CREATE SET c.name = row.name, c.polarity = row.polarity
RETURN collect(elementId(c)) AS ids
