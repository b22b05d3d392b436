// Every document of a collection, with its digest and the columns that a report needs.
// Takes $collection, and the names of properties: $plain come as they are, $dated as ISO days, which are quicker to send.
// A row holds 2,000 documents as parallel lists, as the driver's cost is mostly for each row.
MATCH (:Collection {kg_id: 'col:' + $collection})<-[link:IN_COLLECTION]-(document)
WHERE link.kg_source IS NOT NULL
WITH collect(document) AS documents
UNWIND range(0, size(documents) - 1, 2000) AS first
WITH documents[first..first + 2000] AS batch
RETURN [document IN batch | document.kg_id] AS key, [document IN batch | document.position] AS position,
       [document IN batch | document.label] AS label, [document IN batch | document.polarity] AS polarity,
       [document IN batch | coalesce(document.digest, '')] AS digest,
       [name IN $plain | [document IN batch | document[name]]]
         + [name IN $dated | [document IN batch | left(toStringOrNull(document[name]), 10)]] AS cells
