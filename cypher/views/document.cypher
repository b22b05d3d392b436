// The text of the document whose kg_id is $key, and how it was analysed.
MATCH (document:Document {kg_id: $key})
RETURN document.text AS text, document.polarity AS polarity, document.engine AS engine, document.focus AS focus
