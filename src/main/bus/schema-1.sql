CREATE TABLE messages (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL,
  at INTEGER NOT NULL,
  type TEXT NOT NULL,
  sender TEXT NOT NULL,
  recipients TEXT NOT NULL,
  task TEXT COLLATE NOCASE,
  corr TEXT,
  text TEXT NOT NULL,
  body TEXT
) STRICT;
CREATE INDEX messages_by_task ON messages (task) WHERE task IS NOT NULL;
CREATE INDEX messages_by_corr ON messages (corr) WHERE corr IS NOT NULL;

-- state: stored, delivered, processed, failed or withdrawn.
CREATE TABLE receipts (
  seq INTEGER NOT NULL,
  agent TEXT NOT NULL COLLATE NOCASE,
  state TEXT NOT NULL,
  why TEXT,
  attempts INTEGER NOT NULL DEFAULT 0,
  at INTEGER NOT NULL,
  PRIMARY KEY (seq, agent)
) STRICT, WITHOUT ROWID;
CREATE INDEX receipts_by_agent ON receipts (agent, state, seq);

-- How many of an agent's receipts are stored or delivered, so that neither the limit nor a tile counts rows.
CREATE TABLE mailboxes (
  agent TEXT PRIMARY KEY COLLATE NOCASE,
  stored INTEGER NOT NULL DEFAULT 0,
  delivered INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE TRIGGER receipt_added AFTER INSERT ON receipts BEGIN
  INSERT INTO mailboxes (agent, stored) VALUES (new.agent, 1) ON CONFLICT DO UPDATE SET stored = stored + 1;
END;
CREATE TRIGGER receipt_moved AFTER UPDATE OF state ON receipts BEGIN
  UPDATE mailboxes SET
    stored = stored + (new.state = 'stored') - (old.state = 'stored'),
    delivered = delivered + (new.state = 'delivered') - (old.state = 'delivered')
  WHERE agent = new.agent;
END;
