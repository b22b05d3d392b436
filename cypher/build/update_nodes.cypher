// Takes $rows; a null clears its property. Properties that the user added stay.
UNWIND $rows AS row
MATCH (n:__LABEL__ {kg_id: row.kg_id}) SET n += row
