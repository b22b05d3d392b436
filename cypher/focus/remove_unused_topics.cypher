// Deletes the topics of ours that nothing links to any more.
MATCH (topic:Topic)
WHERE topic.kg_id IS NOT NULL AND NOT EXISTS { (topic)--() }
DELETE topic
