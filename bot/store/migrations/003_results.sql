CREATE TABLE results (
    game_id       INTEGER NOT NULL,
    user_id       INTEGER NOT NULL,
    chat_id       INTEGER NOT NULL,
    game          TEXT NOT NULL,
    at            INTEGER NOT NULL,
    won           INTEGER NOT NULL,
    points        INTEGER NOT NULL,
    global_points INTEGER NOT NULL,
    tries         INTEGER NOT NULL,
    chain_length  INTEGER NOT NULL,
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;

CREATE TABLE players (
    user_id        INTEGER PRIMARY KEY,
    name           TEXT NOT NULL,
    named_globally INTEGER NOT NULL DEFAULT 0
);

-- Running totals for /stats. `tries` is a JSON object: wins by the number of tries they took.
CREATE TABLE tallies (
    user_id       INTEGER NOT NULL,
    game          TEXT NOT NULL,
    played        INTEGER NOT NULL DEFAULT 0,
    won           INTEGER NOT NULL DEFAULT 0,
    streak        INTEGER NOT NULL DEFAULT 0,
    best_streak   INTEGER NOT NULL DEFAULT 0,
    points        INTEGER NOT NULL DEFAULT 0,
    longest_chain INTEGER NOT NULL DEFAULT 0,
    tries         TEXT NOT NULL DEFAULT '{}',
    PRIMARY KEY (user_id, game)
) WITHOUT ROWID;

-- Running totals for /top. Chat 0 is the global board, and game '' is all games together.
-- A row holds the periods in which its player last scored, so nothing is reset at midnight.
CREATE TABLE standings (
    chat_id      INTEGER NOT NULL,
    user_id      INTEGER NOT NULL,
    game         TEXT NOT NULL,
    today        INTEGER NOT NULL,
    week         INTEGER NOT NULL,
    month        INTEGER NOT NULL,
    year         INTEGER NOT NULL,
    today_points INTEGER NOT NULL,
    week_points  INTEGER NOT NULL,
    month_points INTEGER NOT NULL,
    year_points  INTEGER NOT NULL,
    all_points   INTEGER NOT NULL,
    PRIMARY KEY (chat_id, user_id, game)
) WITHOUT ROWID;
CREATE INDEX standings_by_user ON standings (user_id);
-- A group's board is small enough to be read whole.
CREATE INDEX global_today ON standings (chat_id, game, today, today_points) WHERE chat_id = 0;
CREATE INDEX global_week ON standings (chat_id, game, week, week_points) WHERE chat_id = 0;
CREATE INDEX global_month ON standings (chat_id, game, month, month_points) WHERE chat_id = 0;
CREATE INDEX global_year ON standings (chat_id, game, year, year_points) WHERE chat_id = 0;
CREATE INDEX global_all ON standings (chat_id, game, all_points) WHERE chat_id = 0;

-- Only ever inserted into: one statement, and so one call to the writer's thread, fills all four.
CREATE VIEW new_result AS
SELECT *, '' AS name, 0 AS today, 0 AS week, 0 AS month, 0 AS year FROM results WHERE 0;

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
           earned, earned, earned, earned, earned
    FROM (
        SELECT new.chat_id AS board, new.points AS earned WHERE new.chat_id < 0
        UNION ALL SELECT 0, new.global_points
    ), (SELECT new.game AS game UNION ALL SELECT '')
    WHERE earned > 0
    ON CONFLICT DO UPDATE SET
        today = new.today, week = new.week, month = new.month, year = new.year,
        today_points = today_points * (today = new.today) + excluded.all_points,
        week_points = week_points * (week = new.week) + excluded.all_points,
        month_points = month_points * (month = new.month) + excluded.all_points,
        year_points = year_points * (year = new.year) + excluded.all_points,
        all_points = all_points + excluded.all_points;
END;
