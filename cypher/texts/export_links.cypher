// Our links from our nodes of one label to those that have one of the $labels.
MATCH (n:__LABEL__)-[link]->(other)
WHERE n.kg_id IS NOT NULL AND link.kg_source IS NOT NULL AND other.kg_id IS NOT NULL
  AND any(label IN labels(other) WHERE label IN $labels)
RETURN link
