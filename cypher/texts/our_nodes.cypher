// Our nodes of one label whose kg_id starts with $prefix (or is it, if $exact), and how many links each has.
MATCH (n:__LABEL__) WHERE n.kg_id STARTS WITH $prefix AND (NOT $exact OR n.kg_id = $prefix)
RETURN elementId(n) AS key, COUNT { (n)--() } AS links
