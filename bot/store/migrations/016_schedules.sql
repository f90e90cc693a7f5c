-- See bot/chat/questions.py. Questions used to be stored as games.
CREATE TABLE questions (
    user_id  INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    about    TEXT NOT NULL,
    asked_at REAL NOT NULL
);
REPLACE INTO questions
SELECT chat_id, coalesce(json_extract(state, '$.listener'), 'challenge'),
       coalesce(json_extract(state, '$.about'), json_extract(state, '$.options')), moved_at
FROM games WHERE origin = 'question' AND live;
DELETE FROM games WHERE origin = 'question';

-- Weekly plans become subscriptions. See `Subscription` in bot/store/subscriptions.py.
-- A group's or channel's row outlives its user: erasing them sets user_id to 0.
-- An ended row stays, so that its links still work and no day is posted twice.
CREATE TABLE earlier_subscriptions AS SELECT * FROM subscriptions ORDER BY rowid;
DROP TABLE subscriptions;
CREATE TABLE subscriptions (
    token           TEXT PRIMARY KEY,
    chat_id         INTEGER NOT NULL,
    topic           INTEGER NOT NULL,
    kind            TEXT NOT NULL,
    title           TEXT NOT NULL,
    user_id         INTEGER NOT NULL,
    game            TEXT NOT NULL,
    language        TEXT NOT NULL,
    minute          INTEGER NOT NULL,
    zone            TEXT NOT NULL,
    state           TEXT NOT NULL CHECK (state IN ('active', 'held', 'paused', 'ended')),
    last_day        INTEGER,
    previous_day    INTEGER,
    not_before      REAL NOT NULL DEFAULT 0,
    missed_day      INTEGER,
    first_day       INTEGER NOT NULL DEFAULT 0,
    username        TEXT NOT NULL DEFAULT '',
    pack            TEXT NOT NULL DEFAULT '',
    in_order        INTEGER NOT NULL DEFAULT 0,
    length          INTEGER NOT NULL DEFAULT 0,
    hard            INTEGER NOT NULL DEFAULT 0,
    weekdays        INTEGER NOT NULL DEFAULT 127,
    line            TEXT NOT NULL DEFAULT '',
    post_language   TEXT NOT NULL DEFAULT '',
    link_in_caption INTEGER NOT NULL DEFAULT 0,
    weekly          INTEGER NOT NULL DEFAULT 0,
    options         TEXT NOT NULL DEFAULT '',
    lapses          INTEGER NOT NULL DEFAULT 0
);
INSERT INTO subscriptions SELECT *, '', 0 FROM earlier_subscriptions ORDER BY rowid;
INSERT INTO subscriptions (
    token, chat_id, topic, kind, title, user_id, game, language, minute, zone, state,
    weekdays, options, lapses
)
SELECT token, chat_id, topic, 'group', title, 0, kind, '', minute, zone,
       CASE state WHEN 'paused' THEN 'held' WHEN 'removed' THEN 'paused' ELSE state END,
       1 << weekday, options, lapses
FROM weekly_plans;
DROP TABLE earlier_subscriptions;
DROP TABLE weekly_plans;
CREATE UNIQUE INDEX one_subscription ON subscriptions (chat_id, topic, game, language)
WHERE state != 'ended';
CREATE INDEX subscriptions_by_chat ON subscriptions (chat_id);
CREATE INDEX subscriptions_by_user ON subscriptions (user_id);

-- Only a personal reminder is ever deleted, when its owner has their data erased.
CREATE TRIGGER subscription_deleted AFTER DELETE ON subscriptions BEGIN
    DELETE FROM daily_posts WHERE token = old.token;
    DELETE FROM daily_puzzles WHERE game = old.game || '@' || old.token;
    DELETE FROM daily_marks WHERE game = old.game || '@' || old.token;
END;

-- `sent_for` is the time of the latest game night that the follower was reminded of.
ALTER TABLE daily_followers ADD COLUMN sent_for REAL NOT NULL DEFAULT 0;
INSERT OR IGNORE INTO daily_followers SELECT token, user_id, sent_for FROM night_reminders;
DROP TABLE night_reminders;

-- The table now names everyone who has set a group or channel up.
INSERT OR IGNORE INTO channel_admins
SELECT user_id, chat_id FROM subscriptions WHERE user_id > 0 AND chat_id < 0;
CREATE INDEX channel_admins_by_chat ON channel_admins (chat_id);

-- See `Draft` in bot/store/subscriptions.py. `choices` is JSON.
CREATE TABLE drafts (
    token   TEXT PRIMARY KEY,
    chat_id INTEGER NOT NULL,
    topic   INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    choices TEXT NOT NULL
);
CREATE INDEX drafts_by_user ON drafts (user_id);

-- A draft that never became a subscription takes its previews with it.
CREATE TRIGGER draft_deleted AFTER DELETE ON drafts
WHEN old.token NOT IN (SELECT token FROM subscriptions) BEGIN
    DELETE FROM daily_puzzles WHERE open_until IS NULL AND game GLOB '*@' || old.token;
    DELETE FROM daily_marks WHERE game GLOB '*@' || old.token;
END;
CREATE INDEX previews ON daily_puzzles (game) WHERE open_until IS NULL;
