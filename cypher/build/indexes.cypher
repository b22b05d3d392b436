// Indexes for finding things. They are made after the first write, as filling one in bulk is quicker than node by node.
CREATE INDEX kg_primitive_name IF NOT EXISTS FOR (n:Primitive) ON (n.name);
CREATE INDEX kg_concept_name IF NOT EXISTS FOR (n:Concept) ON (n.name);
CREATE INDEX kg_entity_name IF NOT EXISTS FOR (n:Entity) ON (n.name);
CREATE INDEX kg_roleset_name IF NOT EXISTS FOR (n:Roleset) ON (n.name);
CREATE FULLTEXT INDEX kg_names IF NOT EXISTS FOR (n:Concept|Entity|Primitive) ON EACH [n.name];
CREATE VECTOR INDEX kg_affective_space IF NOT EXISTS FOR (n:Concept) ON n.embedding
OPTIONS {indexConfig: {`vector.dimensions`: 64, `vector.similarity_function`: 'cosine', `vector.hnsw.ef_construction`: 48}};
