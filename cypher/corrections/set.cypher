// Corrects the primitive or concept $name to $value, for the part of speech $pos if that is not null.
WITH $name AS given, $value AS value, $pos AS part
// include: corrections/target
// include: corrections/add
// include: corrections/apply
