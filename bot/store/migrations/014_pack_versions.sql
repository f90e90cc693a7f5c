-- Each list of entries is stored once, however many packs, copies and games use it.
-- `entries` is JSON: for each entry its word, its note and, if it has one, its article.
CREATE TABLE pack_versions (id TEXT PRIMARY KEY, entries TEXT NOT NULL);

DROP TRIGGER pack_deleted;
DROP TRIGGER pack_replaced;
ALTER TABLE packs ADD COLUMN version TEXT NOT NULL DEFAULT '';
-- A secret pack is a copy of someone else's, which may be played but not read.
ALTER TABLE packs ADD COLUMN secret INTEGER NOT NULL DEFAULT 0;
ALTER TABLE packs ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;

UPDATE packs
SET secret = 1, entries = coalesce((SELECT entries FROM secret_entries WHERE pack_id = id), '[]')
WHERE entries IS NULL;
INSERT INTO pack_versions
SELECT 'pack#' || lower(hex(randomblob(16))), entries FROM (SELECT DISTINCT entries FROM packs);
UPDATE packs SET version = same.id FROM pack_versions AS same WHERE same.entries = packs.entries;
DROP TABLE secret_entries;
ALTER TABLE packs DROP COLUMN entries;

-- What a pack was before each of its last ten changes, so that any of them can be undone.
CREATE TABLE earlier_packs (
    pack_id  INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    language TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    source   TEXT NOT NULL,
    size     INTEGER NOT NULL,
    secret   INTEGER NOT NULL,
    version  TEXT NOT NULL,
    PRIMARY KEY (pack_id, revision)
) WITHOUT ROWID;
CREATE TRIGGER pack_changed AFTER UPDATE OF revision ON packs BEGIN
    INSERT INTO earlier_packs VALUES (
        old.id, old.revision, old.language, old.user_id, old.source, old.size, old.secret,
        old.version
    );
    DELETE FROM earlier_packs WHERE pack_id = old.id AND revision <= old.revision - 10;
END;

-- A chat's last few lists as they were sent, so that a button can read one again: from another
-- column, in another language, or to add it to its pack. `word_column` counts from 1; 0 and ''
-- leave the choice to the reader. `base` is the pack's revision before the list changed it, and
-- `revision` the one after; both are -1 while there is no such pack.
CREATE TABLE sent_lists (
    chat_id     INTEGER NOT NULL,
    message_id  INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    text        TEXT NOT NULL,
    file_id     TEXT NOT NULL,
    file_name   TEXT NOT NULL,
    file_size   INTEGER NOT NULL,
    pack        TEXT NOT NULL DEFAULT '',
    language    TEXT NOT NULL DEFAULT '',
    word_column INTEGER NOT NULL DEFAULT 0,
    adding      INTEGER NOT NULL DEFAULT 0,
    base        INTEGER NOT NULL DEFAULT -1,
    revision    INTEGER NOT NULL DEFAULT -1,
    PRIMARY KEY (chat_id, message_id)
);
CREATE INDEX sent_lists_by_user ON sent_lists (user_id);
INSERT INTO sent_lists (chat_id, message_id, user_id, text, file_id, file_name, file_size)
SELECT user_id, message_id, user_id, '', file_id, file_name, file_size FROM offered_files;
DROP TABLE offered_files;

CREATE TRIGGER pack_deleted AFTER DELETE ON packs BEGIN
    DELETE FROM earlier_packs WHERE pack_id = old.id;
    DELETE FROM sent_lists WHERE chat_id = old.chat_id AND pack = old.name;
END;

-- A group's last few sheets to print, whose keys wait for the people who asked to fetch them in
-- private. `sheet` is the painter's description as JSON, and `caption` is HTML.
CREATE TABLE sheet_keys (
    token   TEXT NOT NULL UNIQUE,
    chat_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    caption TEXT NOT NULL,
    sheet   TEXT NOT NULL
);
CREATE INDEX sheet_keys_by_chat ON sheet_keys (chat_id);
