-- The contents are git objects, held by refs/bullpen/snapshots/<tree>.
CREATE TABLE snapshots (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  worktree TEXT,
  task TEXT COLLATE NOCASE,
  reason TEXT NOT NULL,
  tree TEXT NOT NULL,
  paths TEXT NOT NULL
) STRICT;
CREATE INDEX snapshots_by_task ON snapshots (task);
CREATE INDEX snapshots_by_tree ON snapshots (tree);
CREATE INDEX snapshots_by_worktree ON snapshots (worktree);
CREATE INDEX snapshots_by_age ON snapshots (at);
