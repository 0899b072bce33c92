-- Format 2. A run that finds nothing different still adds only a row to runs.

-- The number of sites whose outage is waived. Earlier runs counted them as passes.
ALTER TABLE runs ADD COLUMN waived INTEGER NOT NULL DEFAULT 0;

CREATE INDEX files_by_digest ON files (sha256);

-- What a version does differently from the one before it, as JSON, or "null" for nothing.
-- It is NULL until a report needs it, because working it out for all earlier versions would take long.
ALTER TABLE versions ADD COLUMN edit TEXT;
UPDATE versions SET edit = 'null' WHERE id IN (SELECT min(id) FROM versions GROUP BY site);
CREATE INDEX versions_by_site ON versions (site);
CREATE INDEX versions_with_edit ON versions (at) WHERE edit IS NOT 'null';

-- The signature belongs to the message. It lets one alert stand for the same finding on many sites.
ALTER TABLE findings ADD COLUMN signature TEXT NOT NULL DEFAULT '';
ALTER TABLE findings ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE findings ADD COLUMN group_key TEXT NOT NULL DEFAULT ''; -- the same for key URLs with one cause
ALTER TABLE findings ADD COLUMN initial INTEGER NOT NULL DEFAULT 0; -- 1 if the site's first audit found it
ALTER TABLE findings ADD COLUMN critical INTEGER NOT NULL DEFAULT 0;
ALTER TABLE findings ADD COLUMN harm INTEGER NOT NULL DEFAULT -1; -- which means not recorded
ALTER TABLE findings ADD COLUMN extent INTEGER NOT NULL DEFAULT 0; -- which means not known
ALTER TABLE findings ADD COLUMN peak TEXT NOT NULL DEFAULT '';    -- the worst level that an alert has told
ALTER TABLE findings ADD COLUMN alerted_at INTEGER;               -- NULL while its alert is held back
UPDATE findings SET peak = severity, alerted_at = iif(told, first_seen, NULL);
ALTER TABLE findings DROP COLUMN told;
CREATE INDEX findings_by_end ON findings (ended);

-- Earlier findings have no signature. Those with the very same message are the same finding.
UPDATE findings SET signature = 'first ' || same.first
FROM (SELECT message, min(spell) AS first FROM findings WHERE ended IS NULL GROUP BY message) AS same
WHERE findings.ended IS NULL AND findings.message = same.message;

-- A row for each time that a finding got worse, with what it was until then.
CREATE TABLE worsenings (
  spell INTEGER NOT NULL REFERENCES findings,
  at INTEGER NOT NULL,
  level TEXT NOT NULL,
  message TEXT NOT NULL
);
CREATE INDEX worsenings_by_time ON worsenings (at);

-- The present state of each site that was ever audited.
CREATE TABLE sites (
  key TEXT PRIMARY KEY,                    -- what the other tables call it; it never changes
  policy_key TEXT NOT NULL,                -- what the config calls it now
  local_file TEXT NOT NULL DEFAULT '',
  first_run INTEGER,
  removed INTEGER,                         -- when it left the config
  listed_as TEXT NOT NULL DEFAULT '',      -- this and the next two are from the last run without a filter
  labels TEXT NOT NULL DEFAULT '',
  expectations TEXT NOT NULL DEFAULT '',
  has_version INTEGER NOT NULL DEFAULT 0,
  digest TEXT NOT NULL DEFAULT '',         -- of its last version
  outages INTEGER NOT NULL DEFAULT 0,      -- a bit for each recent run
  baseline_at INTEGER,
  baseline_digest TEXT NOT NULL DEFAULT ''
) WITHOUT ROWID;

INSERT INTO sites (key, policy_key, first_run)
SELECT site, site, min(at)
FROM (SELECT site, at FROM versions UNION ALL SELECT site, first_seen FROM findings WHERE site != '')
GROUP BY site;

UPDATE findings SET initial = 1 FROM sites WHERE key = site AND first_run = first_seen;

UPDATE sites SET has_version = 1, digest = lower(hex(last.sha256))
FROM (SELECT site, sha256, max(versions.id) FROM versions LEFT JOIN files ON files.id = file GROUP BY site) AS last
WHERE sites.key = last.site;

-- The waivers and the checks' settings in the last run without a filter. It has one row at most.
CREATE TABLE settings (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  terms TEXT NOT NULL
);

-- Each change of what is audited, as JSON.
CREATE TABLE scope_changes (
  at INTEGER NOT NULL,
  change TEXT NOT NULL
);
CREATE INDEX scope_changes_by_time ON scope_changes (at);

-- The warnings that a baseline has waived. The state that was accepted is JSON.
CREATE TABLE baseline_waivers (
  id INTEGER PRIMARY KEY,
  site TEXT NOT NULL,
  finding TEXT NOT NULL,
  accepted TEXT NOT NULL,
  since INTEGER NOT NULL,
  ended INTEGER
);
CREATE INDEX baseline_waivers_by_end ON baseline_waivers (ended);

-- The outbox now has a row for every recipient. The audience is the labels of its channel,
-- which earlier keys have between "webhook […] " or "email […] " and a number.
ALTER TABLE outbox ADD COLUMN audience TEXT NOT NULL DEFAULT '';
UPDATE outbox SET audience = rtrim(rtrim(substr(channel, instr(channel, ' map[') + 1), '0123456789'));
ALTER TABLE outbox ADD COLUMN since INTEGER;  -- the first run that had the recipient
ALTER TABLE outbox ADD COLUMN reminded INTEGER; -- when it was last told of all that is open

ALTER TABLE findings ADD COLUMN closed_to TEXT NOT NULL DEFAULT ''; -- the search engines that lost the whole site
ALTER TABLE findings ADD COLUMN clause TEXT NOT NULL DEFAULT '';    -- its name in the written policy
ALTER TABLE findings ADD COLUMN waiver TEXT NOT NULL DEFAULT '';    -- the ID of the waiver that it last had

-- The ID under which a finding's note is stored, if an edit of its expectation gave it a new one.
CREATE TABLE note_keys (
  finding TEXT PRIMARY KEY,
  note TEXT NOT NULL
) WITHOUT ROWID;

-- Each long text that many rows repeat, once. Those rows have its ID, or 0 for none.
CREATE TABLE texts (
  id INTEGER PRIMARY KEY,
  sha256 BLOB NOT NULL UNIQUE,
  text TEXT NOT NULL
);

-- A run's number is its rowid. One without a provenance is from format 1, and no snapshot holds for it.
ALTER TABLE runs ADD COLUMN provenance INTEGER NOT NULL DEFAULT 0; -- a text, in JSON
ALTER TABLE runs ADD COLUMN sites INTEGER NOT NULL DEFAULT 0;      -- a text with a filtered run's keys, one a line
ALTER TABLE runs ADD COLUMN clauses INTEGER NOT NULL DEFAULT 0;    -- a text with what each clause asks, in JSON
ALTER TABLE runs ADD COLUMN skipped INTEGER NOT NULL DEFAULT 0;

-- The states of all of a site's clauses, for as long as they stay the same.
CREATE TABLE snapshots (
  id INTEGER PRIMARY KEY,
  site TEXT NOT NULL,
  first_run INTEGER NOT NULL,
  end_run INTEGER,          -- the first run that it does not hold for
  name TEXT,                -- NULL if it is the same as the key
  candidate INTEGER NOT NULL,
  labels TEXT NOT NULL,
  clauses INTEGER NOT NULL, -- a text with their names, one a line
  states TEXT NOT NULL,     -- a letter for each: passed, failed, waived or unseen
  began TEXT NOT NULL       -- the run in which each state began
);
CREATE INDEX snapshots_by_end ON snapshots (end_run);

-- The register: each waiver from any source, with its terms as JSON, and the findings that it has covered.
CREATE TABLE waivers (
  id INTEGER PRIMARY KEY,
  terms TEXT NOT NULL,
  scope TEXT NOT NULL,
  since INTEGER NOT NULL,
  ended INTEGER
);
CREATE TABLE covers (
  id INTEGER PRIMARY KEY,
  waiver INTEGER NOT NULL REFERENCES waivers,
  site TEXT NOT NULL,
  name TEXT NOT NULL,
  finding TEXT NOT NULL,
  title TEXT NOT NULL,
  clause TEXT NOT NULL,
  since INTEGER NOT NULL,
  ended INTEGER,
  warned INTEGER NOT NULL, -- 1 once the site's channels have heard that the waiver will end
  check_id TEXT NOT NULL,
  labels TEXT NOT NULL     -- the site's, when the waiver began to cover it
);
CREATE INDEX covers_by_end ON covers (ended);

-- The signature of the site's last posture towards each kind of AI crawler, and when that began.
ALTER TABLE sites ADD COLUMN training TEXT NOT NULL DEFAULT '';
ALTER TABLE sites ADD COLUMN training_since INTEGER;
ALTER TABLE sites ADD COLUMN search TEXT NOT NULL DEFAULT '';
ALTER TABLE sites ADD COLUMN search_since INTEGER;
ALTER TABLE sites ADD COLUMN assistants TEXT NOT NULL DEFAULT '';
ALTER TABLE sites ADD COLUMN assistants_since INTEGER;
