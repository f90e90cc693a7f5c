-- The bot's messages in groups that will be outdated, or are and wait to be tidied at `due`.
-- Message ids do not carry over to a supergroup, so the column is not named chat_id.
CREATE TABLE leftovers (
    chat        INTEGER NOT NULL,
    message_id  INTEGER NOT NULL,
    belongs_to  TEXT NOT NULL,
    has_buttons INTEGER NOT NULL,
    ended_html  TEXT NOT NULL,
    at          REAL NOT NULL,
    due         REAL,
    PRIMARY KEY (chat, message_id)
) WITHOUT ROWID;

-- A channel's posts in its discussion group. Telegram marks only the direct replies to them.
CREATE TABLE commented_posts (
    chat       INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    at         INTEGER NOT NULL,
    PRIMARY KEY (chat, message_id)
) WITHOUT ROWID;

-- Who has played in a group, for groups in which only their plain words are moves.
CREATE TABLE group_players (
    chat_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name    TEXT NOT NULL,
    PRIMARY KEY (chat_id, user_id)
) WITHOUT ROWID;
CREATE INDEX group_players_by_user ON group_players (user_id);
INSERT OR IGNORE INTO group_players
SELECT chat_id, user_id, name FROM results JOIN players USING (user_id) WHERE chat_id < 0;
