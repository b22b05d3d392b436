// Makes `target` a concept with polarities if it is not one yet: a new phrase, or a word that only a text mentioned.
CALL (given, target) {
  WITH given WHERE target IS NULL AND NOT (given = toUpper(given) AND given <> toLower(given)) AND trim(given) <> ''
  MERGE (added:Concept {kg_id: 'c:' + trim(given)}) ON CREATE SET added.name = trim(given), added.sources = ['user']
  RETURN collect(added)[0] AS added
}
WITH coalesce(target, added) AS target, value, part WHERE target IS NOT NULL
FOREACH (_ IN CASE WHEN target:Concept AND target.parts IS NULL THEN [1] ELSE [] END |
  SET target += {parts: [coalesce(part, 'other')], base: [0.0], polarities: [0.0], origins: ['none'], polarity: 0.0})
WITH target, value, part
