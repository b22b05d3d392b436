// The documents of the collection $key that were scored before $revision, or by another build than $build.
// Only the former come with their words, as the latter are stale whatever they say.
MATCH (:Collection {kg_id: $key})<-[:IN_COLLECTION {kg_source: 'texts'}]-(d:Document)
WHERE d.revision < $revision OR d.build <> $build
RETURN d.kg_id AS key, d.revision AS revision, CASE d.build WHEN $build THEN d.words END AS words
