// Our nodes of one label.
MATCH (n:__LABEL__) WHERE n.kg_id IS NOT NULL
RETURN n
