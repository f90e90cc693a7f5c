-- A chat's own lists of words. Chat 0 holds those that every chat of the installation has.
-- AUTOINCREMENT, so that an old button can never meet a new pack under its id.
-- `entries` is JSON: pairs of an entry and its note. `name` is in lower case.
CREATE TABLE packs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id  INTEGER NOT NULL,
    name     TEXT NOT NULL,
    language TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    token    TEXT NOT NULL UNIQUE,
    entries  TEXT NOT NULL,
    UNIQUE (chat_id, name)
);
CREATE INDEX packs_by_user ON packs (user_id);
