// Records a finished build. Takes $stages, $recipe, $counts, and $changed: whether any knowledge was written.
MATCH (state:KgState {kg_id: 'state'})
SET state.complete = true, state.stages = $stages, state.recipe = $recipe, state.counts = $counts
WITH state WHERE $changed
SET state.build = $recipe, state.revision = state.revision + 1, state.stamp = randomUUID()
