CREATE TABLE chat_posts (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL,
  cursor INTEGER NOT NULL UNIQUE,
  at INTEGER NOT NULL,
  sender TEXT NOT NULL COLLATE NOCASE,
  text TEXT NOT NULL,
  pending INTEGER NOT NULL,
  note TEXT,
  task TEXT
) STRICT;

-- Trigrams find any part of a word, which Chinese needs.
CREATE VIRTUAL TABLE chat_search USING fts5 (text, content = chat_posts, content_rowid = seq, tokenize = trigram);
CREATE TRIGGER chat_post_added AFTER INSERT ON chat_posts BEGIN
  INSERT INTO chat_search (rowid, text) VALUES (new.seq, new.text);
END;
CREATE TRIGGER chat_post_replaced AFTER UPDATE OF text ON chat_posts BEGIN
  INSERT INTO chat_search (chat_search, rowid, text) VALUES ('delete', old.seq, old.text);
  INSERT INTO chat_search (rowid, text) VALUES (new.seq, new.text);
END;

CREATE TABLE chat_asks (
  id INTEGER PRIMARY KEY,
  post INTEGER NOT NULL,
  root INTEGER NOT NULL,
  step INTEGER NOT NULL,
  pool INTEGER,
  agent TEXT NOT NULL COLLATE NOCASE,
  state TEXT NOT NULL,
  message TEXT,
  seen INTEGER,
  answer INTEGER
) STRICT;
CREATE INDEX chat_asks_by_post ON chat_asks (post);
CREATE INDEX chat_asks_by_root ON chat_asks (root, state);
CREATE INDEX chat_asks_by_state ON chat_asks (state, agent);
CREATE INDEX chat_asks_by_seen ON chat_asks (agent, seen);
CREATE INDEX chat_asks_by_message ON chat_asks (message);
CREATE INDEX chat_asks_by_answer ON chat_asks (answer);

-- A chain is agents answering agents, and is named by its first message. `moved` is its length when work last moved.
CREATE TABLE chat_chains (
  chain TEXT PRIMARY KEY,
  length INTEGER NOT NULL,
  moved INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
-- The messages of a chain after its first. `held` ones wait for the person.
CREATE TABLE chat_hops (
  message TEXT PRIMARY KEY,
  chain TEXT NOT NULL,
  hop INTEGER NOT NULL,
  held INTEGER NOT NULL
) STRICT;
CREATE INDEX chat_hops_held ON chat_hops (chain) WHERE held;
-- The message from another agent that each agent last took in.
CREATE TABLE chat_places (
  agent TEXT PRIMARY KEY COLLATE NOCASE,
  chain TEXT NOT NULL,
  hop INTEGER NOT NULL,
  at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
-- The changes that a chain has made, so that the same one again is no movement.
CREATE TABLE chat_changes (
  chain TEXT NOT NULL,
  change TEXT NOT NULL,
  PRIMARY KEY (chain, change)
) STRICT, WITHOUT ROWID;
