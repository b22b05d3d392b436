// Adds `composed` from `operator` and `argument`, maps of `value`, `pos` and `effect`; null without both.
// The same as `compose` in kg/knowledge/algebra.py.
WITH *, CASE WHEN operator.value < argument.value THEN [operator.value, argument.value]
             ELSE [argument.value, operator.value] END AS ordered
WITH *, CASE WHEN operator IS NULL OR argument IS NULL THEN null
             WHEN operator.effect <> 0 AND abs(argument.value) >= 0.1 THEN operator.effect * argument.value
             WHEN operator.pos = 'verb' AND abs(operator.value) >= 0.3 THEN operator.value
             WHEN ordered[0] <= -0.1 THEN ordered[0]
             ELSE ordered[1] END AS composed
