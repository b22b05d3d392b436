// The polarity of a name, or of any verb-noun or modifier-noun pair by the algebra of primitives.
// signature: (phrase::STRING) :: (name::STRING, polarity::FLOAT, primitive::STRING)
// mode: read
WITH [word IN split(replace($phrase, '_', ' '), ' ')
      WHERE NOT toLower(word) IN ['', 'a', 'an', 'the', 'some', 'my', 'your', 'his', 'her', 'its', 'our', 'their']] AS words
WITH [$phrase] + CASE size(words) WHEN 2 THEN words ELSE [] END AS names
UNWIND range(0, size(names) - 1) AS place
WITH place, names[place] AS given
// include: lookup/resolve
WITH place, node, head([pos IN [[], ['verb', 'adj'], ['noun']][place] WHERE pos IN node.parts] + coalesce(node.parts, [])) AS usual
WITH place, node, CASE WHEN place = 1 AND node.parts[0] = 'adj' THEN 'adj' WHEN node.kind = 'action' THEN 'verb' ELSE usual END AS pos
WITH place, node, pos, CASE WHEN node:Primitive THEN node
     ELSE head([(node)-[link:EXPRESSES {pos: pos}]->(p) WHERE link.kg_source IS NOT NULL | p]) END AS primitive
WITH collect({
  place: place, name: node.name, pos: pos, primitive: primitive.name,
  broad: coalesce(head([(primitive)-[link:IS_A]->(parent) WHERE link.kg_source IS NOT NULL | parent.name]), primitive.name),
  effect: coalesce(primitive.effect, 0),
  value: coalesce(head([rank IN range(0, coalesce(size(node.parts), 0) - 1) WHERE node.parts[rank] = pos | node.polarities[rank]]), node.polarity)
}) AS found
WITH head([one IN found WHERE one.place = 0]) AS whole, head([one IN found WHERE one.place = 1]) AS operator,
     head([one IN found WHERE one.place = 2]) AS argument
// include: corrections/compose
WITH whole, operator, argument, composed WHERE whole IS NOT NULL OR composed IS NOT NULL
RETURN coalesce(whole.name, operator.name + ' ' + argument.name) AS name, coalesce(whole.value, composed) AS polarity,
       coalesce(whole.primitive, operator.broad + '_' + argument.broad) AS primitive
