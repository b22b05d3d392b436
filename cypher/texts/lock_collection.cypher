// Lock the collection $key until the transaction ends, and reserve $count positions in it. Gives the first of them.
// Every writer of a collection starts here, so two of them take turns and see each other's documents.
MATCH (c:Collection {kg_id: $key})
SET c.positions = c.positions + $count
RETURN c.positions - $count AS first
