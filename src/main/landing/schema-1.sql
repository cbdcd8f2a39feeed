-- Which changes are the task's. `state` is a Claim. One that is not open waits for a failed task to be tried again.
CREATE TABLE claims (
  task TEXT PRIMARY KEY COLLATE NOCASE,
  open INTEGER NOT NULL,
  worktree TEXT,
  patterns TEXT NOT NULL,
  state TEXT NOT NULL
) STRICT;
CREATE INDEX open_claims ON claims (worktree) WHERE open;

-- What has happened to a task or its locks and has yet to be held against the files.
CREATE TABLE claim_steps (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  task TEXT NOT NULL,
  kind TEXT NOT NULL,
  patterns TEXT NOT NULL
) STRICT;

-- `state` is a Case. An open one is taken up again at the next start.
CREATE TABLE cases (task TEXT PRIMARY KEY COLLATE NOCASE, open INTEGER NOT NULL, state TEXT NOT NULL) STRICT;
CREATE INDEX open_cases ON cases (task) WHERE open;

-- The latest run of each check for a task. `run` is a CheckRun.
CREATE TABLE check_runs (
  task TEXT NOT NULL COLLATE NOCASE,
  name TEXT NOT NULL,
  attempt INTEGER NOT NULL,
  tree TEXT NOT NULL,
  run TEXT NOT NULL,
  PRIMARY KEY (task, name)
) STRICT;

CREATE TABLE reviews (
  id INTEGER PRIMARY KEY,
  task TEXT NOT NULL COLLATE NOCASE,
  attempt INTEGER NOT NULL,
  content TEXT NOT NULL,
  reviewer TEXT NOT NULL,
  round INTEGER NOT NULL,
  passed INTEGER NOT NULL,
  score REAL NOT NULL,
  items TEXT NOT NULL,
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX reviews_by_task ON reviews (task);

CREATE TABLE line_comments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  task TEXT NOT NULL COLLATE NOCASE,
  path TEXT NOT NULL,
  line INTEGER NOT NULL,
  text TEXT NOT NULL,
  sent INTEGER NOT NULL
) STRICT;
CREATE INDEX line_comments_by_task ON line_comments (task);
