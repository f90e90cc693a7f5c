-- Whether a player knew a pack's word when a quiz last asked it. The pack is not named, so that
-- what was learnt holds for every copy and version of it.
CREATE TABLE learner_words (
    user_id  INTEGER NOT NULL,
    language TEXT NOT NULL,
    word     TEXT NOT NULL,
    known    INTEGER NOT NULL,
    PRIMARY KEY (user_id, language, word)
) WITHOUT ROWID;
