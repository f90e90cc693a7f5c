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
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
