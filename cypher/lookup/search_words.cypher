// Turns `text` into `words`, with everything that the full-text index would read as syntax left out.
WITH [word IN split(reduce(plain = '', letter IN split(toLower(left(text, 200)), '') |
        plain + CASE WHEN letter =~ '[\\p{L}\\p{N}]' THEN letter ELSE ' ' END), ' ') WHERE word <> ''] AS words
WHERE words <> []
