-- Safe to run again: it drops no data.

CREATE TABLE IF NOT EXISTS blocked_domains (
  domain TEXT NOT NULL PRIMARY KEY,
  reason TEXT,
  created_at TEXT DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
) WITHOUT ROWID;

-- Operators type into the table by hand, and a wrong spelling would silently block nothing.
-- This view holds no rows. It lets inserts and updates share one set of checks.
CREATE VIEW IF NOT EXISTS blocklist_check (domain) AS SELECT NULL WHERE 0;

CREATE TRIGGER IF NOT EXISTS blocklist_check_domain INSTEAD OF INSERT ON blocklist_check
BEGIN
  SELECT RAISE(ABORT, 'blocklist: the domain is empty') WHERE coalesce(NEW.domain, '') = '';
  SELECT RAISE(ABORT, 'blocklist: give a domain, not an e-mail address') WHERE instr(NEW.domain, '@');
  SELECT RAISE(ABORT, 'blocklist: give one domain for each row, not a list')
    WHERE NEW.domain GLOB '*[,; |' || char(9, 10, 13) || ']*';
  SELECT RAISE(ABORT, 'blocklist: leave out the path, since a block covers the whole domain')
    WHERE NEW.domain GLOB '*[/?#]*';
  SELECT RAISE(ABORT, 'blocklist: leave out the port, since a block covers every port') WHERE instr(NEW.domain, ':');
  SELECT RAISE(ABORT, 'blocklist: write the domain in punycode (xn--), not Unicode')
    WHERE length(CAST(NEW.domain AS BLOB)) > length(NEW.domain);
  SELECT RAISE(ABORT, 'blocklist: a single label would block a whole top-level domain') WHERE NOT instr(NEW.domain, '.');
  SELECT RAISE(ABORT, 'blocklist: this is a public suffix, which would block many owners')
    WHERE substr(NEW.domain, -3) GLOB '.??'
      AND substr(NEW.domain, 1, length(NEW.domain) - 3) IN ('ac', 'co', 'com', 'edu', 'gov', 'net', 'org');
  SELECT RAISE(ABORT, 'blocklist: give a domain, not an IP address') WHERE NEW.domain NOT GLOB '*[^0-9.]*';
  SELECT RAISE(ABORT, 'blocklist: not a domain in lowercase letters, digits, hyphens and single dots')
    WHERE NEW.domain GLOB '*[^a-z0-9._-]*' OR instr('.' || NEW.domain || '.', '..') OR length(NEW.domain) > 253;
END;

-- A trigger cannot change the new row, so this one inserts a clean row in its place.
CREATE TRIGGER IF NOT EXISTS blocked_domains_normalise BEFORE INSERT ON blocked_domains
WHEN NEW.domain IS NULL OR NEW.domain GLOB '*[^a-z0-9._-]*' OR NEW.domain LIKE '.%' OR NEW.domain LIKE '%.'
BEGIN
  INSERT INTO blocked_domains (domain, reason, created_at)
  SELECT trim(iif(host LIKE '*.%', substr(host, 3), host), '.'), NEW.reason, NEW.created_at
  FROM (
    SELECT rtrim(iif(typed LIKE 'http://%' OR typed LIKE 'https://%', substr(typed, instr(typed, '//') + 2), typed), '/') AS host
    FROM (SELECT lower(trim(coalesce(NEW.domain, ''), char(9, 10, 13, 32, 160, 65279))) AS typed)
  );
  SELECT RAISE(IGNORE);
END;

CREATE TRIGGER IF NOT EXISTS blocked_domains_check_insert AFTER INSERT ON blocked_domains
BEGIN
  INSERT INTO blocklist_check VALUES (NEW.domain);
END;

CREATE TRIGGER IF NOT EXISTS blocked_domains_check_update BEFORE UPDATE OF domain ON blocked_domains
BEGIN
  INSERT INTO blocklist_check VALUES (NEW.domain);
END;

-- The tokens with which owners prove a domain. Only `npm run blocklist` uses this table.
CREATE TABLE IF NOT EXISTS domain_proofs (
  domain TEXT NOT NULL PRIMARY KEY,
  token TEXT NOT NULL
) WITHOUT ROWID;

-- What each origin's robots.txt and tdmrep.json said, and when they may be asked for again.
-- Times are milliseconds since 1970, from the Worker's clock.
CREATE TABLE IF NOT EXISTS origin_files (
  origin TEXT NOT NULL,
  file TEXT NOT NULL,
  -- The last good result, reduced to the lines or rules that decide something. For a robots.txt
  -- that redirects to another origin's, it starts with "# Redirects to" and that origin.
  rules TEXT,
  fetched_at INTEGER,
  -- Why the latest look-up failed, or null if it did not. One that was interrupted at a redirect
  -- leaves a note here instead, which starts with "interrupted at".
  failure TEXT,
  -- Zero after a claim was given back unused.
  next_lookup_at INTEGER NOT NULL,
  -- Set from the claim of a look-up until a result is stored.
  lease_until INTEGER,
  -- From this time on the row cannot matter. Null means that it always can.
  discard_at INTEGER,
  PRIMARY KEY (origin, file)
);

-- Versions 1 and 2 had this index. It cost every look-up two writes.
DROP INDEX IF EXISTS origin_files_by_discard_at;

-- The origins that have asked us to slow down, with a 429 or 503 or with a Crawl-delay.
CREATE TABLE IF NOT EXISTS origin_pace (
  origin TEXT NOT NULL PRIMARY KEY,
  -- Until then the origin is left alone.
  wait_until INTEGER NOT NULL DEFAULT 0,
  -- Whose calls wait. Empty stands for the calls that name no customer, and null for everyone's.
  wait_customer TEXT,
  -- The latest time at which a call was allowed to send its request, under a Crawl-delay.
  last_turn_at INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
