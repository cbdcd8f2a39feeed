-- A task is one JSON record; the other columns exist to be indexed.
CREATE TABLE tasks (
  n INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE COLLATE NOCASE,
  status TEXT NOT NULL,
  owner TEXT COLLATE NOCASE,
  dispatch TEXT,
  parent TEXT COLLATE NOCASE,
  -- The order within a status: by priority while open, and the latest first once ended.
  rank INTEGER NOT NULL,
  -- The deadline of an open task.
  due INTEGER,
  priority TEXT NOT NULL,
  -- Its id and title, folded for searching.
  words TEXT NOT NULL,
  record TEXT NOT NULL
) STRICT;
-- It holds all that the board filters by, so a search reads no record.
CREATE INDEX tasks_by_status ON tasks (status, rank, n, id, owner, priority, words);
CREATE INDEX tasks_by_owner ON tasks (owner, status, rank) WHERE owner IS NOT NULL;
CREATE INDEX tasks_by_dispatch ON tasks (dispatch, owner) WHERE dispatch IS NOT NULL;
CREATE INDEX tasks_by_runtime ON tasks (record ->> 'runtime') WHERE dispatch = 'sent';
CREATE INDEX tasks_by_parent ON tasks (parent) WHERE parent IS NOT NULL;
CREATE INDEX tasks_by_due ON tasks (due) WHERE due IS NOT NULL;

CREATE TABLE task_counts (status TEXT PRIMARY KEY, count INTEGER NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO task_counts VALUES ('todo', 0), ('doing', 0), ('review', 0), ('done', 0), ('failed', 0), ('cancelled', 0);
CREATE TRIGGER task_added AFTER INSERT ON tasks BEGIN
  UPDATE task_counts SET count = count + 1 WHERE status = new.status;
END;
CREATE TRIGGER task_moved AFTER UPDATE OF status ON tasks WHEN new.status != old.status BEGIN
  UPDATE task_counts SET count = count + iif(status = new.status, 1, -1) WHERE status IN (new.status, old.status);
END;

CREATE TABLE task_logs (
  task TEXT NOT NULL,
  at INTEGER NOT NULL,
  by TEXT NOT NULL,
  text TEXT NOT NULL
) STRICT;
CREATE INDEX task_logs_by_task ON task_logs (task);

-- `since` is when the schedule last ran, or was first seen with this `timing`.
CREATE TABLE task_schedules (name TEXT PRIMARY KEY, timing TEXT NOT NULL, since INTEGER NOT NULL) STRICT, WITHOUT ROWID;
