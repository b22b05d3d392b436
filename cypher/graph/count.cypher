// How many of our nodes have this label.
MATCH (n:__LABEL__) WHERE n.kg_id IS NOT NULL RETURN count(n) AS count
