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
