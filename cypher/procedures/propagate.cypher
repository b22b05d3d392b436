// What would change if a primitive or concept had this polarity. Nothing is written.
// signature: (name::STRING, polarity::NUMBER) :: (name::STRING, before::FLOAT, after::FLOAT)
// mode: read
WITH $name AS given, toFloat($polarity) AS value, null AS part
// include: corrections/target
WITH target, value, part WHERE target IS NOT NULL
// include: corrections/changes
WITH node, before, after WHERE moved AND before <> after
RETURN node.name AS name, before, after ORDER BY node:Primitive DESC, node:Entity, abs(after - before) DESC, name
