-- The conversation to resume. `place` is the engine and folder that it belongs to.
CREATE TABLE agent_conversations (
  agent TEXT PRIMARY KEY COLLATE NOCASE,
  place TEXT NOT NULL,
  conversation TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- What an agent owes on a task: `result` for a task in Doing, or the type of the message that wants an answer.
-- `nudges` is 1 once it was reminded, and 2 once the person was told.
CREATE TABLE agent_debts (
  agent TEXT NOT NULL COLLATE NOCASE,
  task TEXT NOT NULL COLLATE NOCASE,
  kind TEXT NOT NULL,
  creditor TEXT COLLATE NOCASE,
  nudges INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (agent, task, kind)
) STRICT, WITHOUT ROWID;

-- The token figures that have been reported, by the key that their CLI gave them.
CREATE TABLE agent_usage_keys (key TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
