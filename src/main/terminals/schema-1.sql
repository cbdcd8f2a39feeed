-- Programs that a hub started and has not yet seen the end of. A row found at start is a stray of a killed hub.
CREATE TABLE process_trees (
  mark TEXT PRIMARY KEY,
  pid INTEGER NOT NULL,
  started INTEGER,
  at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
