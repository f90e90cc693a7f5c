-- When a challenge was last set, opened or finished. Existing ones count from this upgrade.
ALTER TABLE challenges ADD COLUMN used_at INTEGER NOT NULL DEFAULT 0;
UPDATE challenges SET used_at = max(
    CAST(strftime('%s', 'now') AS INTEGER),
    (SELECT CAST(coalesce(max(moved_at), 0) AS INTEGER) FROM games)
);

-- How each player's attempt at a challenge ended. `outcome` is cracked, missed or stopped.
CREATE TABLE challenge_attempts (
    token   TEXT NOT NULL,
    game_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name    TEXT NOT NULL,
    outcome TEXT NOT NULL,
    tries   INTEGER NOT NULL,
    hints   INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    PRIMARY KEY (token, game_id, user_id)
) WITHOUT ROWID;
CREATE INDEX challenge_attempts_by_user ON challenge_attempts (user_id);

-- Who has played for a secret, and in which game. `tag` is a challenge's token or race/ID.
-- A group is named by `chat_id`. A person has only a keyed `mark`, which outlasts /deleteme.
CREATE TABLE secret_marks (
    tag     TEXT NOT NULL,
    mark    TEXT NOT NULL,
    chat_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    PRIMARY KEY (tag, mark, chat_id, game_id)
) WITHOUT ROWID;

INSERT INTO secret_marks
SELECT tag, '', chat_id, id, CAST(moved_at AS INTEGER) FROM games
WHERE origin = 'challenge' AND chat_id < 0;

WITH finished AS (
    SELECT tag, id, moved_at, state, seating, json_array_length(state, '$.guesses') AS tries
    FROM games WHERE origin = 'challenge' AND NOT live AND json_valid(state) AND json_valid(seating)
), players AS (
    SELECT finished.id AS game, CAST(key AS INTEGER) AS player, value AS name
    FROM finished, json_each(seating, '$.names')
    UNION ALL
    SELECT id, chat_id, '' FROM games WHERE origin = 'challenge' AND chat_id > 0
)
INSERT OR IGNORE INTO challenge_attempts
SELECT tag, id, player, name,
       CASE
           WHEN json_extract(state, '$.guesses[#-1].text') = json_extract(state, '$.secret')
               THEN 'cracked'
           WHEN tries >= json_extract(state, '$.tries') THEN 'missed'
           ELSE 'stopped'
       END,
       tries, json_array_length(state, '$.hints'), CAST(moved_at AS INTEGER)
FROM players JOIN finished ON game = id;
