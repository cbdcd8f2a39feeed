CREATE TABLE command_results (
  caller TEXT NOT NULL,
  key TEXT NOT NULL,
  digest TEXT NOT NULL,
  output TEXT NOT NULL,
  PRIMARY KEY (caller, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE attention (key TEXT PRIMARY KEY, kind TEXT NOT NULL, item TEXT NOT NULL) STRICT;
