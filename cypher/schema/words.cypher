// Word-topic graphs. Words are reached from their document, so they need no index.
CREATE CONSTRAINT kg_topic IF NOT EXISTS FOR (topic:Topic) REQUIRE topic.kg_id IS UNIQUE;
