// Create the sentences of the documents $keys. $sentences has a list for each: see Document in kg/texts/documents.py.
// Gives their element ids, in order.
UNWIND range(0, size($keys) - 1) AS place
MATCH (d:Document {kg_id: $keys[place]})
WITH d, place, $keys[place] + ':s' AS prefix
UNWIND range(0, size($sentences[place]) - 1) AS number
WITH d, prefix, number, $sentences[place][number] AS cells
CREATE (d)-[:HAS_SENTENCE {kg_source: 'texts'}]->(s:Sentence {
  kg_id: prefix + number, number: number, start: cells[0], end: cells[1], text: cells[2], polarity: cells[3], label: cells[4]
})
RETURN collect(elementId(s)) AS ids
