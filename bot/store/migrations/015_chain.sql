-- A ballot lapses by its timer. Those stored by release 1.0.0 have none, and would stay for ever.
DELETE FROM word_ballots AS ballot WHERE NOT EXISTS (
    SELECT 1 FROM timers WHERE chat_id = ballot.chat_id AND key = 'ballot/' || ballot.message_id
);

-- Words from /teach that the bot doubted, and who offered them. Insisting credits that person.
-- The old table only spared someone a second question, so nothing in it needs keeping.
DROP TABLE doubted_words;
CREATE TABLE doubted_words (
    chat_id  INTEGER NOT NULL,
    language TEXT NOT NULL,
    word     TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    name     TEXT NOT NULL,
    until    REAL NOT NULL,
    PRIMARY KEY (chat_id, language, word)
) WITHOUT ROWID;
