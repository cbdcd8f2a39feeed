-- live: it has not ended, or its processes may still be there.
CREATE TABLE runs (
  number INTEGER PRIMARY KEY,
  task TEXT NOT NULL COLLATE NOCASE,
  live INTEGER NOT NULL,
  record TEXT NOT NULL
) STRICT;
CREATE INDEX runs_by_task ON runs (task);
CREATE INDEX runs_that_live ON runs (number) WHERE live;
