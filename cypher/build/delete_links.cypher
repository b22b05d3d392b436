// Takes element $ids.
UNWIND $ids AS id
MATCH ()-[link]->() WHERE elementId(link) = id DELETE link
