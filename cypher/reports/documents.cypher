// Every document of a collection, with its digest and the columns that a report needs.
// Takes $collection, and the names of properties: $plain come as they are, $dated as ISO days, which are quicker to send.
MATCH (:Collection {kg_id: 'col:' + $collection})<-[link:IN_COLLECTION]-(document:Document)
WHERE link.kg_source IS NOT NULL
RETURN document.kg_id AS key, document.position AS position, document.label AS label, document.polarity AS polarity,
       coalesce(document.digest, '') AS digest,
       [name IN $plain | document[name]] + [name IN $dated | left(toStringOrNull(document[name]), 10)] AS cells
