-- Format 2. The signature belongs to the message. It lets one alert stand for the same finding
-- when that is resolved on many sites.
ALTER TABLE findings ADD COLUMN signature TEXT NOT NULL DEFAULT '';

-- Earlier findings have no signature. Those with the very same message are the same finding.
UPDATE findings SET signature = 'first ' || same.first
FROM (SELECT message, min(spell) AS first FROM findings WHERE ended IS NULL GROUP BY message) AS same
WHERE findings.ended IS NULL AND findings.message = same.message;

-- The number of sites whose outage is waived. Earlier runs counted them as passes.
ALTER TABLE runs ADD COLUMN waived INTEGER NOT NULL DEFAULT 0;
