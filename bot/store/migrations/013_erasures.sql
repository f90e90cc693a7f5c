-- Both tables know a person by a keyed hash of their id, and outlast /deleteme.

-- When each person last had their data erased, so that a restore can erase them again.
-- `wiped` is 0 at first, 1 once the log has been emptied, and 2 once the file has been rebuilt.
CREATE TABLE erasures (
    mark  TEXT PRIMARY KEY,
    at    REAL NOT NULL,
    wiped INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX erasures_to_wipe ON erasures (wiped, at);

-- How many bytes of their allowance of storage each person had `used`, when they last added some.
CREATE TABLE allowances (mark TEXT PRIMARY KEY, used REAL NOT NULL, at REAL NOT NULL) WITHOUT ROWID;
