-- A column named chat_id follows its group when that becomes a supergroup.

CREATE TABLE installation (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO installation VALUES ('secret', lower(hex(randomblob(32))));

-- The mark tells a repeat from a new update whose id Telegram has used before.
CREATE TABLE seen_updates (
    update_id INTEGER NOT NULL,
    mark      INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    PRIMARY KEY (update_id, mark)
) WITHOUT ROWID;

CREATE TABLE inbox (id INTEGER PRIMARY KEY, event TEXT NOT NULL);

CREATE TABLE outbox (id INTEGER PRIMARY KEY, at REAL NOT NULL, message TEXT NOT NULL);

CREATE TABLE slots (
    chat       INTEGER NOT NULL,
    slot       TEXT NOT NULL,
    message_id INTEGER NOT NULL,
    at         INTEGER NOT NULL,
    PRIMARY KEY (chat, slot)
) WITHOUT ROWID;

CREATE TABLE uploads (digest TEXT PRIMARY KEY, file_id TEXT NOT NULL, at INTEGER NOT NULL);

CREATE TABLE timers (
    chat_id INTEGER NOT NULL,
    key     TEXT NOT NULL,
    kind    TEXT NOT NULL CHECK (kind IN ('turn', 'bulk')),
    due     REAL NOT NULL,
    set_at  REAL NOT NULL,
    note    TEXT NOT NULL,
    PRIMARY KEY (chat_id, key)
);
CREATE INDEX timers_by_due ON timers (kind, due);

CREATE TABLE chats (
    id          INTEGER PRIMARY KEY,
    kind        TEXT NOT NULL,
    language    TEXT NOT NULL,
    preferences TEXT NOT NULL,
    moved_to    INTEGER NOT NULL DEFAULT 0
);

-- AUTOINCREMENT, so that an old button can never meet a new game under its id.
CREATE TABLE games (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id  INTEGER NOT NULL,
    topic    INTEGER NOT NULL,
    game     TEXT NOT NULL,
    origin   TEXT NOT NULL,
    tag      TEXT NOT NULL,
    focus    INTEGER NOT NULL,
    live     INTEGER NOT NULL,
    moved_at REAL NOT NULL,
    seating  TEXT NOT NULL,
    format   INTEGER NOT NULL,
    state    TEXT NOT NULL
);
CREATE INDEX games_by_place ON games (chat_id, topic, live);
CREATE INDEX games_by_tag ON games (chat_id, origin, tag) WHERE tag != '';

CREATE TABLE used_answers (
    chat_id INTEGER NOT NULL,
    list    TEXT NOT NULL,
    word    TEXT NOT NULL,
    PRIMARY KEY (chat_id, list, word)
) WITHOUT ROWID;

CREATE TABLE challenges (
    token   TEXT PRIMARY KEY,
    user_id INTEGER NOT NULL,
    name    TEXT NOT NULL,
    game    TEXT NOT NULL,
    puzzle  TEXT NOT NULL
);
