-- A chat's own lists of words. Chat 0 holds those that every chat of the installation has.
-- AUTOINCREMENT, so that an old button can never meet a new pack under its id.
-- `entries` is JSON: pairs of an entry and its note. `name` is in lower case.
-- `user_id` is who put the pack in this chat. `source` is the token of the pack that it copies.
CREATE TABLE packs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id  INTEGER NOT NULL,
    name     TEXT NOT NULL,
    language TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    token    TEXT NOT NULL UNIQUE,
    source   TEXT NOT NULL DEFAULT '',
    size     INTEGER NOT NULL DEFAULT 0,
    entries  TEXT,
    UNIQUE (chat_id, name)
);
CREATE INDEX packs_by_user ON packs (user_id);

-- The entries of a copy of someone else's pack, whose own `entries` is NULL. They stand in a table
-- without a user_id, so that /mydata does not show the list to whoever received it.
CREATE TABLE secret_entries (pack_id INTEGER PRIMARY KEY, entries TEXT NOT NULL);
CREATE TRIGGER pack_deleted AFTER DELETE ON packs BEGIN
    DELETE FROM secret_entries WHERE pack_id = old.id;
END;
CREATE TRIGGER pack_replaced AFTER UPDATE OF entries ON packs BEGIN
    DELETE FROM secret_entries WHERE pack_id = old.id;
END;

-- Files that were sent without a command. Telegram's id for one is too long for a button.
CREATE TABLE offered_files (
    user_id    INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    file_id    TEXT NOT NULL,
    file_name  TEXT NOT NULL,
    file_size  INTEGER NOT NULL,
    PRIMARY KEY (user_id, message_id)
) WITHOUT ROWID;
