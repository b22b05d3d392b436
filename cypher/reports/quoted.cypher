// The texts of the documents whose kg_id is in $keys, with the four offsets of each digest line in the matching item of $lines.
UNWIND range(0, size($keys) - 1) AS row
MATCH (document:Document {kg_id: $keys[row]})
WITH row, document, document.digest_spans AS spans
RETURN row, document.id AS id, document.text AS text, [line IN $lines[row] | spans[4 * line..4 * line + 4]] AS spans
