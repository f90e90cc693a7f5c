-- In the tables of word chain, `language` may name a pack too, as in 'ru/cities'.

-- How a word from outside the lists was written, if it has hyphens or spaces.
ALTER TABLE learned_words ADD COLUMN spelling TEXT NOT NULL DEFAULT '';
-- Which opponents play the word at their first chance. It is empty once one of them has.
ALTER TABLE learned_words ADD COLUMN fresh_for TEXT NOT NULL DEFAULT ''
    CHECK (fresh_for IN ('', 'apprentice', 'anyone'));

-- Casual games that were stopped, which are neither won nor lost.
ALTER TABLE tallies ADD COLUMN draws INTEGER NOT NULL DEFAULT 0;

-- A place's name may have spaces, so a ballot's words go one a line.
UPDATE word_ballots SET words = replace(words, ' ', char(10));

-- The words of someone's last /teach that the bot doubted. Sending one again insists on it.
CREATE TABLE doubted_words (
    chat_id  INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    language TEXT NOT NULL,
    words    TEXT NOT NULL,
    PRIMARY KEY (chat_id, user_id)
) WITHOUT ROWID;

-- Words that a vote turned down, and when they may be offered again.
CREATE TABLE turned_down_words (
    chat_id  INTEGER NOT NULL,
    language TEXT NOT NULL,
    word     TEXT NOT NULL,
    until    REAL NOT NULL,
    PRIMARY KEY (chat_id, language, word)
) WITHOUT ROWID;

-- Words that have spread already may now wait for an owner. This note, to no chat, has them told.
INSERT INTO timers
SELECT 0, 'words_spread', 'bulk', 0, 0, '{"place":{"chat":0},"name":"words_spread"}'
WHERE EXISTS (SELECT 1 FROM shared_rows WHERE import_id = 0)
   OR EXISTS (SELECT 1 FROM acceptances GROUP BY language, word HAVING count(*) >= 3);
