// Constraints are on kg_id alone, so they bind no one else's nodes.
CREATE CONSTRAINT kg_state IF NOT EXISTS FOR (n:KgState) REQUIRE n.kg_id IS UNIQUE;
CREATE CONSTRAINT kg_primitive IF NOT EXISTS FOR (n:Primitive) REQUIRE n.kg_id IS UNIQUE;
CREATE CONSTRAINT kg_concept IF NOT EXISTS FOR (n:Concept) REQUIRE n.kg_id IS UNIQUE;
CREATE CONSTRAINT kg_entity IF NOT EXISTS FOR (n:Entity) REQUIRE n.kg_id IS UNIQUE;
CREATE CONSTRAINT kg_roleset IF NOT EXISTS FOR (n:Roleset) REQUIRE n.kg_id IS UNIQUE;
CREATE CONSTRAINT kg_role IF NOT EXISTS FOR (n:Role) REQUIRE n.kg_id IS UNIQUE;
CREATE CONSTRAINT kg_rule IF NOT EXISTS FOR (n:Rule) REQUIRE n.kg_id IS UNIQUE;
CREATE INDEX kg_concept_revision IF NOT EXISTS FOR (n:Concept) ON (n.revision);
