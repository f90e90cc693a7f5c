-- A day is the puzzle's number: see bot/daily/days.py. The rowid keeps the order of drawing.
CREATE TABLE daily_puzzles (
    game     TEXT NOT NULL,
    language TEXT NOT NULL,
    day      INTEGER NOT NULL,
    answer   TEXT NOT NULL,
    data     TEXT NOT NULL,
    UNIQUE (game, language, day)
);

-- Practice has a row too: whoever has seen a puzzle's answer may not play it for rank.
CREATE TABLE daily_attempts (
    user_id      INTEGER NOT NULL,
    game         TEXT NOT NULL,
    language     TEXT NOT NULL,
    day          INTEGER NOT NULL,
    name         TEXT NOT NULL,
    ranked       INTEGER NOT NULL,
    zone         TEXT NOT NULL,
    begun_at     REAL NOT NULL,
    streak_until REAL NOT NULL,
    finished     INTEGER NOT NULL,
    won          INTEGER NOT NULL,
    tries        INTEGER NOT NULL,
    seconds      INTEGER NOT NULL,
    hinted       INTEGER NOT NULL,
    grid         TEXT NOT NULL,
    PRIMARY KEY (user_id, game, day, language)
) WITHOUT ROWID;
CREATE INDEX daily_attempts_by_puzzle
    ON daily_attempts (game, language, day, ranked, finished, won, tries, seconds, begun_at);

-- Telegram lists no members, so these are the people seen to play a group's or channel's puzzles.
CREATE TABLE daily_members (
    chat_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (chat_id, user_id)
) WITHOUT ROWID;
CREATE INDEX daily_members_by_user ON daily_members (user_id);

-- A group's or channel's row outlives its user: erasing them sets user_id to 0.
-- A personal reminder, whose chat_id is the user's, goes with them.
-- An ended row stays, so that subscribing again cannot post a day twice.
CREATE TABLE subscriptions (
    token        TEXT PRIMARY KEY,
    chat_id      INTEGER NOT NULL,
    topic        INTEGER NOT NULL,
    kind         TEXT NOT NULL,
    title        TEXT NOT NULL,
    user_id      INTEGER NOT NULL,
    game         TEXT NOT NULL,
    language     TEXT NOT NULL,
    minute       INTEGER NOT NULL,
    zone         TEXT NOT NULL,
    state        TEXT NOT NULL CHECK (state IN ('active', 'paused', 'ended')),
    last_day     INTEGER,
    previous_day INTEGER,
    not_before   REAL NOT NULL,
    missed_day   INTEGER,
    UNIQUE (chat_id, topic, game, language)
);
CREATE INDEX subscriptions_by_user ON subscriptions (user_id);
