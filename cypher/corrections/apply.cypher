// Writes the correction `value` (null: removes it) of `target` for `part`, and all that follows from it.
// The revision is raised first: its lock makes corrections take turns.
CALL () {
  // include: graph/revise
  RETURN state.revision AS revision
}
SET target['correction' + coalesce('_' + part, '')] = value, target.revision = revision
// include: corrections/changes
MATCH (state:KgState {kg_id: 'state'})
WITH node, before, after, properties, state.revision AS revision WHERE moved
SET node += properties
FOREACH (_ IN CASE WHEN node:Entity THEN [] ELSE [1] END | SET node.revision = revision)
WITH node, before, after WHERE before <> after
RETURN node.name AS name, before, after ORDER BY node:Primitive DESC, node:Entity, abs(after - before) DESC, name
