-- Roll-ups, kept in the transaction of the event that they count. The scope says what the key is: nothing (day),
-- an hour, an agent, a task or a checklist item.
CREATE TABLE metric_tallies (
  scope TEXT NOT NULL,
  day TEXT NOT NULL,
  key TEXT NOT NULL COLLATE NOCASE,
  name TEXT NOT NULL,
  value REAL NOT NULL,
  PRIMARY KEY (scope, day, key, name)
) STRICT, WITHOUT ROWID;

-- All that each task has spent, and the last day on which it did. An unknown cost is NULL.
CREATE TABLE metric_task_costs (
  task TEXT PRIMARY KEY COLLATE NOCASE,
  day TEXT NOT NULL,
  tokens REAL NOT NULL,
  cost REAL
) STRICT, WITHOUT ROWID;
CREATE INDEX metric_dearest_tasks ON metric_task_costs (day, cost, tokens);

-- When each task was done: a median cannot be rolled up, and a task that is reopened is taken back from here.
CREATE TABLE metric_finishes (
  task TEXT NOT NULL COLLATE NOCASE,
  day TEXT NOT NULL,
  hour TEXT NOT NULL,
  agent TEXT COLLATE NOCASE,
  at INTEGER NOT NULL,
  cycle_ms REAL,
  PRIMARY KEY (task, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX metric_cycles ON metric_finishes (day, cycle_ms, hour, agent) WHERE cycle_ms IS NOT NULL;

-- The day's three figures so far, at most one row a second.
CREATE TABLE metric_points (
  at INTEGER PRIMARY KEY,
  entropy REAL,
  coverage_percent REAL,
  conflict_rate REAL
) STRICT;

CREATE TABLE metric_reviews (
  seq INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  task TEXT NOT NULL,
  round INTEGER NOT NULL,
  score REAL NOT NULL,
  passed INTEGER NOT NULL
) STRICT;
