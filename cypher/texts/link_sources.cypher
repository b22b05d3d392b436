// Link documents to the user's nodes that they were read from. $links holds [kg_id, element id].
UNWIND $links AS link
MATCH (d:Document {kg_id: link[0]})
MATCH (source) WHERE elementId(source) = link[1]
MERGE (d)-[:READ_FROM {kg_source: 'texts'}]->(source)
