-- base is the pattern up to its first wildcard segment: two patterns can overlap only if one's base lies under the other's.
-- A lock on a manifest stops excluding others at lapses_at, and still marks the file as one of its task's.
CREATE TABLE locks (
  task TEXT NOT NULL COLLATE NOCASE,
  pattern TEXT NOT NULL,
  base TEXT NOT NULL,
  agent TEXT NOT NULL COLLATE NOCASE,
  cause TEXT NOT NULL,
  at INTEGER NOT NULL,
  lapses_at INTEGER,
  lapsed INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (task, pattern)
) STRICT;
CREATE INDEX locks_by_base ON locks (base);
CREATE INDEX locks_by_agent ON locks (agent);
CREATE INDEX locks_by_lapse ON locks (lapses_at) WHERE lapses_at IS NOT NULL;

-- by_mail: the waiter is told by a message, so its place outlives its call and a restart.
CREATE TABLE lock_waiters (
  place INTEGER PRIMARY KEY AUTOINCREMENT,
  task TEXT NOT NULL COLLATE NOCASE,
  agent TEXT NOT NULL,
  patterns TEXT NOT NULL,
  by_mail INTEGER NOT NULL,
  at INTEGER NOT NULL
) STRICT;
