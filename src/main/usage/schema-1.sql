-- Running totals. `scope` is `day:YYYY-MM-DD` or `task:ID`. `cost` is null until a token has a price.
CREATE TABLE usage_totals (
  scope TEXT NOT NULL COLLATE NOCASE,
  agent TEXT NOT NULL COLLATE NOCASE,
  turns INTEGER NOT NULL,
  ms REAL NOT NULL,
  input REAL NOT NULL,
  output REAL NOT NULL,
  cached REAL NOT NULL,
  unpriced REAL NOT NULL,
  cost REAL,
  PRIMARY KEY (scope, agent)
) STRICT, WITHOUT ROWID;

-- How much had been used when the person last let work go on past a cap. The cap counts from there.
CREATE TABLE usage_allowances (
  scope TEXT NOT NULL COLLATE NOCASE,
  measure TEXT NOT NULL,
  used REAL NOT NULL,
  PRIMARY KEY (scope, measure)
) STRICT, WITHOUT ROWID;

-- The tasks that a cap or a quota has flagged as paused. A pause with another reason is the person's, and stays.
CREATE TABLE usage_paused (task TEXT PRIMARY KEY COLLATE NOCASE, reason TEXT NOT NULL) STRICT, WITHOUT ROWID;
