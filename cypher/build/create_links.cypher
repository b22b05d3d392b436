// Takes parallel lists: the element ids of $starts and $ends, and $properties.
UNWIND range(0, size($starts) - 1) AS row
MATCH (start) WHERE elementId(start) = $starts[row]
MATCH (end) WHERE elementId(end) = $ends[row]
CREATE (start)-[link:__TYPE__]->(end) SET link = $properties[row]
