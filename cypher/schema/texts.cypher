// Keys of the users' texts. Sentences and negations are reached through their document, so they need no index.
CREATE CONSTRAINT kg_collection IF NOT EXISTS FOR (n:Collection) REQUIRE n.kg_id IS UNIQUE;
CREATE CONSTRAINT kg_document IF NOT EXISTS FOR (n:Document) REQUIRE n.kg_id IS UNIQUE;
CREATE CONSTRAINT kg_aspect IF NOT EXISTS FOR (n:Aspect) REQUIRE n.kg_id IS UNIQUE;
