-- A group's board for a period is summed from its results, since its time zone may change.
CREATE INDEX results_by_chat ON results (chat_id, at, game, points) WHERE chat_id < 0;

-- The points of the week just before `week`, and of the month just before `month`.
ALTER TABLE standings ADD COLUMN last_week_points INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN last_month_points INTEGER NOT NULL DEFAULT 0;

-- `week` is the ordinal of its Monday, and 719163 that of 1 January 1970.
UPDATE standings SET (last_week_points, last_month_points) = (
    SELECT
        total(global_points) FILTER (WHERE at / 86400 + 719163 BETWEEN week - 7 AND week - 1),
        total(global_points) FILTER (
            WHERE strftime('%Y%m', at, 'unixepoch', 'start of month', '+1 month') + 0 = month
        )
    FROM results
    WHERE results.user_id = standings.user_id AND standings.game IN ('', results.game)
        AND at / 86400 + 719163 > today - 63
)
WHERE chat_id = 0;
CREATE INDEX global_last_week ON standings (chat_id, game, week, last_week_points)
WHERE chat_id = 0 AND last_week_points > 0;
CREATE INDEX global_last_month ON standings (chat_id, game, month, last_month_points)
WHERE chat_id = 0 AND last_month_points > 0;

DROP TRIGGER count_result;
CREATE TRIGGER count_result INSTEAD OF INSERT ON new_result BEGIN
    INSERT INTO results VALUES (
        new.game_id, new.user_id, new.chat_id, new.game, new.at,
        new.won, new.points, new.global_points, new.tries, new.chain_length
    );

    INSERT INTO players (user_id, name) VALUES (new.user_id, new.name)
    ON CONFLICT DO UPDATE SET name = new.name WHERE new.name NOT IN ('', name);

    INSERT INTO tallies (user_id, game) VALUES (new.user_id, new.game) ON CONFLICT DO NOTHING;
    UPDATE tallies SET
        played = played + 1,
        won = won + new.won,
        streak = (streak + 1) * new.won,
        best_streak = max(best_streak, (streak + 1) * new.won),
        points = points + new.points,
        longest_chain = max(longest_chain, new.chain_length),
        tries = iif(new.tries = 0, tries, json_set(
            tries, '$.' || new.tries, coalesce(json_extract(tries, '$.' || new.tries), 0) + 1
        ))
    WHERE user_id = new.user_id AND game = new.game;

    INSERT INTO standings
    SELECT board, new.user_id, game, new.today, new.week, new.month, new.year,
           earned, earned, earned, earned, earned, 0, 0
    FROM (
        SELECT new.chat_id AS board, new.points AS earned WHERE new.chat_id < 0
        UNION ALL SELECT 0, new.global_points
    ), (SELECT new.game AS game UNION ALL SELECT '')
    WHERE earned > 0
    ON CONFLICT DO UPDATE SET
        today = new.today, week = new.week, month = new.month, year = new.year,
        last_week_points = CASE new.week - week
            WHEN 0 THEN last_week_points WHEN 7 THEN week_points ELSE 0 END,
        -- From December to January is 89, as from 202612 to 202701.
        last_month_points = CASE new.month - month
            WHEN 0 THEN last_month_points WHEN 1 THEN month_points WHEN 89 THEN month_points
            ELSE 0 END,
        today_points = today_points * (today = new.today) + excluded.all_points,
        week_points = week_points * (week = new.week) + excluded.all_points,
        month_points = month_points * (month = new.month) + excluded.all_points,
        year_points = year_points * (year = new.year) + excluded.all_points,
        all_points = all_points + excluded.all_points;
END;

CREATE TABLE crowns (
    user_id INTEGER NOT NULL,
    chat_id INTEGER NOT NULL,
    week    INTEGER NOT NULL,
    PRIMARY KEY (user_id, chat_id, week)
) WITHOUT ROWID;

-- Each group's latest week with a crown. It outlasts the subscription and the winners' own rows.
CREATE TABLE crowned_weeks (chat_id INTEGER PRIMARY KEY, week INTEGER NOT NULL);

CREATE TABLE weekly_plans (
    token   TEXT PRIMARY KEY,
    chat_id INTEGER NOT NULL,
    topic   INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    title   TEXT NOT NULL,
    weekday INTEGER NOT NULL,
    minute  INTEGER NOT NULL,
    zone    TEXT NOT NULL,
    options TEXT NOT NULL,
    state   TEXT NOT NULL,
    due     REAL NOT NULL,
    lapses  INTEGER NOT NULL,
    UNIQUE (chat_id, kind, topic)
) WITHOUT ROWID;

-- `sent_for` is the time of the latest night that the player was reminded of.
CREATE TABLE night_reminders (
    token    TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    sent_for REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (token, user_id)
) WITHOUT ROWID;
CREATE INDEX night_reminders_by_user ON night_reminders (user_id);
