// Every concept whose polarity is at least $least either way, with its affect and the primitive of its commonest part
// of speech. `base` is the polarity that the affect was computed for.
MATCH (c:Concept) WHERE c.kg_id IS NOT NULL AND abs(c.polarity) >= $least
RETURN c.name AS concept, c.polarity AS polarity, c.base[0] AS base, c.parts[0] AS pos, c.frequency AS frequency,
       c.pleasantness AS pleasantness, c.attention AS attention, c.sensitivity AS sensitivity, c.aptitude AS aptitude,
       c.moods[0] AS mood, c.moods[1] AS second_mood,
       head([(c)-[link:EXPRESSES]->(p:Primitive) WHERE link.kg_source IS NOT NULL AND link.pos = c.parts[0] | p.name]) AS primitive
