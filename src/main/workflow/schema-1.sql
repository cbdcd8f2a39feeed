-- `words` is a digest of the feature's text, by which a later command finds it again.
CREATE TABLE features (
  n INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE COLLATE NOCASE,
  words TEXT NOT NULL,
  step TEXT,
  record TEXT NOT NULL
) STRICT;
CREATE INDEX features_by_words ON features (words);
CREATE INDEX features_by_step ON features (step);
