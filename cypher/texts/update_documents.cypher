// Change stored $documents ({key, properties}) in place, so that the user's links to them hold. A null removes a property.
UNWIND $documents AS row
MATCH (d:Document {kg_id: row.key})
SET d += row.properties
