// What a correction of $name would apply to, and the corrections that it has.
WITH $name AS given, null AS value, null AS part
// include: corrections/target
RETURN target.name AS name, target:Primitive AS primitive, target.parts AS parts,
       [key IN keys(target) WHERE key STARTS WITH 'correction' | split(key, '_')[1]] AS corrected
