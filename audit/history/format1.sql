-- Format 1. Times are Unix seconds. Only runs grows when nothing has changed.

CREATE TABLE runs (
  at INTEGER NOT NULL,
  partial INTEGER NOT NULL,
  fail INTEGER NOT NULL,
  unknown INTEGER NOT NULL,
  warn INTEGER NOT NULL,
  pass INTEGER NOT NULL
);

-- Each distinct robots.txt, once.
CREATE TABLE files (
  id INTEGER PRIMARY KEY,
  sha256 BLOB NOT NULL,
  deflated BLOB NOT NULL
);

-- A row whenever a good fetch differs from the site's last. No file: it had none.
CREATE TABLE versions (
  id INTEGER PRIMARY KEY,
  site TEXT NOT NULL,
  at INTEGER NOT NULL,
  file INTEGER REFERENCES files
);

-- A row for each spell of a finding. The site is empty for a notice.
CREATE TABLE findings (
  spell INTEGER PRIMARY KEY,
  site TEXT NOT NULL,
  id TEXT NOT NULL,
  check_id TEXT NOT NULL,
  target TEXT NOT NULL,
  expectation INTEGER NOT NULL, -- 1 for an expectation, 0 for a check
  severity TEXT NOT NULL,
  status TEXT NOT NULL,         -- fail or unknown, whatever any waiver says
  waived INTEGER NOT NULL,
  told INTEGER NOT NULL,        -- 0 while its alert is held back
  message TEXT NOT NULL,
  marks TEXT NOT NULL,          -- the agents and rules involved, one a line
  first_seen INTEGER NOT NULL,
  ended INTEGER,
  ending TEXT                   -- resolved, or withdrawn if it is no longer checked
);

-- What reviewers typed, as JSON, by finding ID.
CREATE TABLE notes (
  id TEXT PRIMARY KEY,
  note TEXT NOT NULL
) WITHOUT ROWID;

-- Events, as JSON, that a channel has yet to receive.
CREATE TABLE outbox (
  channel TEXT PRIMARY KEY,
  events TEXT NOT NULL
) WITHOUT ROWID;
