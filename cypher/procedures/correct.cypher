// Gives a primitive, concept or new phrase this polarity, and writes what follows from it. Null removes the correction.
// signature: (name::STRING, polarity::NUMBER) :: (name::STRING, before::FLOAT, after::FLOAT)
// mode: write
WITH $name AS given, toFloat($polarity) AS value, null AS part
// include: corrections/target
// include: corrections/add
// include: corrections/apply
