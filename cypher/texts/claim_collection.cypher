// Make the collection $key, called $name, if there is none, and lock it until the transaction ends.
MERGE (c:Collection {kg_id: $key})
ON CREATE SET c.positions = 0, c.columns = [], c.kinds = [], c.text_columns = []
SET c.name = $name
