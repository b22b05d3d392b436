// Marks the graph incomplete. Takes $stages, in which those about to change are marked unfinished.
MATCH (state:KgState {kg_id: 'state'}) SET state.complete = false, state.stages = $stages
