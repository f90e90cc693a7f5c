-- What an owner may choose: see `Subscription` in bot/store/subscriptions.py.
ALTER TABLE subscriptions ADD COLUMN first_day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE subscriptions ADD COLUMN username TEXT NOT NULL DEFAULT '';
ALTER TABLE subscriptions ADD COLUMN pack TEXT NOT NULL DEFAULT '';
ALTER TABLE subscriptions ADD COLUMN in_order INTEGER NOT NULL DEFAULT 0;
ALTER TABLE subscriptions ADD COLUMN length INTEGER NOT NULL DEFAULT 0;
ALTER TABLE subscriptions ADD COLUMN hard INTEGER NOT NULL DEFAULT 0;
ALTER TABLE subscriptions ADD COLUMN weekdays INTEGER NOT NULL DEFAULT 127;
ALTER TABLE subscriptions ADD COLUMN line TEXT NOT NULL DEFAULT '';
ALTER TABLE subscriptions ADD COLUMN post_language TEXT NOT NULL DEFAULT '';
ALTER TABLE subscriptions ADD COLUMN link_in_caption INTEGER NOT NULL DEFAULT 0;
ALTER TABLE subscriptions ADD COLUMN weekly INTEGER NOT NULL DEFAULT 0;

-- See `Drawn` in bot/store/daily_puzzles.py. 1735646400 is when day 0 began in the last time zone.
ALTER TABLE daily_puzzles ADD COLUMN open_until REAL;
ALTER TABLE daily_puzzles ADD COLUMN for_archive INTEGER NOT NULL DEFAULT 0;
ALTER TABLE daily_puzzles ADD COLUMN pack TEXT NOT NULL DEFAULT '';
ALTER TABLE daily_puzzles ADD COLUMN options TEXT NOT NULL DEFAULT '';
ALTER TABLE daily_puzzles ADD COLUMN passed_over TEXT NOT NULL DEFAULT '[]';
UPDATE daily_puzzles SET open_until = 1735646400 + (day + 2) * 86400;

-- See `Attempt` in bot/store/daily.py.
ALTER TABLE daily_attempts ADD COLUMN source TEXT NOT NULL DEFAULT '';
ALTER TABLE daily_attempts ADD COLUMN days_off INTEGER NOT NULL DEFAULT 0;
ALTER TABLE daily_attempts ADD COLUMN why_practice TEXT NOT NULL DEFAULT '';

-- `since` is the day of the post that brought them. `gone` is set once Telegram says that they left.
-- `named` is their choice for a channel's weekly post; NULL follows that for the global board.
ALTER TABLE daily_members ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
ALTER TABLE daily_members ADD COLUMN gone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE daily_members ADD COLUMN named INTEGER;

-- Says that someone has seen a puzzle. `mark` is a keyed hash of the person and the puzzle.
CREATE TABLE daily_marks (
    mark     TEXT PRIMARY KEY,
    game     TEXT NOT NULL,
    language TEXT NOT NULL,
    day      INTEGER NOT NULL
) WITHOUT ROWID;

-- See `Post` in bot/store/daily_posts.py. The counts are NULL until the next post.
CREATE TABLE daily_posts (
    token     TEXT NOT NULL,
    day       INTEGER NOT NULL,
    game      TEXT NOT NULL,
    language  TEXT NOT NULL,
    number    INTEGER NOT NULL,
    posted_at REAL NOT NULL,
    chart     TEXT,
    shown     INTEGER NOT NULL DEFAULT 0,
    players   INTEGER,
    newcomers INTEGER,
    solvers   INTEGER,
    tries     INTEGER,
    PRIMARY KEY (token, day)
) WITHOUT ROWID;

-- The messages kept for editing tell which posts went out in the last thirty days.
INSERT OR IGNORE INTO daily_posts (token, day, game, language, number, posted_at)
SELECT token, day, game, language, day, at FROM (
    SELECT token, game, language, at, CAST(substr(slot, length(token) + 8) AS INTEGER) AS day
    FROM subscriptions JOIN slots ON chat = chat_id AND slot LIKE 'daily/' || token || '/%'
);

-- Readers who get a private reminder of a chat's own puzzle.
CREATE TABLE daily_followers (
    token   TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (token, user_id)
) WITHOUT ROWID;
CREATE INDEX daily_followers_by_user ON daily_followers (user_id);

-- Only a personal reminder is ever deleted, when its owner has their data erased.
CREATE TRIGGER subscription_deleted AFTER DELETE ON subscriptions BEGIN
    DELETE FROM daily_posts WHERE token = old.token;
    DELETE FROM daily_puzzles WHERE game = old.game || '@' || old.token;
    DELETE FROM daily_marks WHERE game = old.game || '@' || old.token;
END;

-- Telegram lists no one's channels, so these are the people seen to administer one.
CREATE TABLE channel_admins (
    user_id INTEGER NOT NULL,
    chat_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, chat_id)
) WITHOUT ROWID;

-- Attempts that are still open though their answer has been posted become practice.
UPDATE daily_attempts SET ranked = 0, why_practice = 'answer_out'
WHERE ranked AND NOT finished AND EXISTS (
    SELECT 1 FROM daily_members AS member JOIN subscriptions AS posted USING (chat_id)
    WHERE member.user_id = daily_attempts.user_id AND posted.game = daily_attempts.game
    AND posted.language = daily_attempts.language AND posted.last_day > daily_attempts.day
);
UPDATE games SET origin = 'practice' WHERE live = 1 AND origin = 'daily' AND EXISTS (
    SELECT 1 FROM daily_attempts AS attempt WHERE user_id = games.chat_id AND NOT ranked
    AND games.tag = attempt.game || '/' || attempt.language || '/' || attempt.day
);
