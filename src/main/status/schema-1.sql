-- Every change of a field. A NULL value or before means that the field was absent.
CREATE TABLE status_changes (
  id INTEGER PRIMARY KEY,
  revision INTEGER NOT NULL,
  path TEXT NOT NULL,
  value TEXT,
  before TEXT,
  writer TEXT NOT NULL,
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX status_changes_by_revision ON status_changes (revision);

-- A row for each change under its own path and each path above it, so a group's history is one index range.
CREATE TABLE status_changes_under (
  path TEXT NOT NULL,
  change INTEGER NOT NULL,
  PRIMARY KEY (path, change)
) STRICT, WITHOUT ROWID;
CREATE INDEX status_changes_by_path ON status_changes (path);

CREATE TABLE violations (seq INTEGER PRIMARY KEY, entry TEXT NOT NULL) STRICT;

-- Each contract.md that was put in force. The last one is in force now, and an empty text is no contract.
CREATE TABLE contracts (version INTEGER PRIMARY KEY, digest TEXT NOT NULL, text TEXT NOT NULL) STRICT;

-- Each version of a file that agents publish in .team/shared. A NULL text records its deletion.
CREATE TABLE shared_files (
  name TEXT NOT NULL,
  version INTEGER NOT NULL,
  at INTEGER NOT NULL,
  problem TEXT,
  text TEXT,
  PRIMARY KEY (name, version)
) STRICT;
