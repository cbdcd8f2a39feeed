CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- No row is ever deleted, so seq never repeats.
CREATE TABLE events (
  seq INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  type TEXT NOT NULL,
  actor TEXT NOT NULL,
  via TEXT,
  task TEXT COLLATE NOCASE,
  agent TEXT,
  message TEXT,
  data TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_task ON events (task) WHERE task IS NOT NULL;
CREATE INDEX events_by_agent ON events (agent) WHERE agent IS NOT NULL;
CREATE INDEX events_by_message ON events (message) WHERE message IS NOT NULL;
