-- What each chat has taught the bot. A teacher who is erased leaves user_id 0 and no name.
CREATE TABLE learned_words (
    chat_id  INTEGER NOT NULL,
    language TEXT NOT NULL,
    word     TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    name     TEXT NOT NULL,
    grounds  TEXT NOT NULL CHECK (grounds IN ('dictionary', 'vote', 'trust')),
    at       REAL NOT NULL,
    PRIMARY KEY (chat_id, language, word)
) WITHOUT ROWID;
CREATE INDEX learned_words_by_user ON learned_words (user_id);
CREATE INDEX learned_words_by_word ON learned_words (language, word);

-- Who has had a word accepted where: the evidence for sharing it.
CREATE TABLE acceptances (
    language TEXT NOT NULL,
    word     TEXT NOT NULL,
    chat_id  INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    voted    INTEGER NOT NULL,
    PRIMARY KEY (language, word, chat_id, user_id)
) WITHOUT ROWID;

CREATE TABLE word_rulings (
    language TEXT NOT NULL,
    word     TEXT NOT NULL,
    ruling   TEXT NOT NULL CHECK (ruling IN ('approved', 'vetoed')),
    PRIMARY KEY (language, word)
) WITHOUT ROWID;

-- An import is written in many short transactions, and shows all at once when it is done.
CREATE TABLE word_imports (id INTEGER PRIMARY KEY, done INTEGER NOT NULL, at REAL NOT NULL);

-- Players' words have import_id 0.
CREATE TABLE shared_rows (
    language  TEXT NOT NULL,
    word      TEXT NOT NULL,
    import_id INTEGER NOT NULL,
    PRIMARY KEY (language, word, import_id)
) WITHOUT ROWID;

CREATE VIEW shared_words AS
SELECT language, word, import_id FROM shared_rows
WHERE import_id = 0 OR EXISTS (SELECT 1 FROM word_imports WHERE id = import_id AND done);

-- Words from /teach that wait for another member's vote, under the message that asked.
CREATE TABLE word_ballots (
    chat_id    INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    language   TEXT NOT NULL,
    words      TEXT NOT NULL,
    user_id    INTEGER NOT NULL,
    name       TEXT NOT NULL,
    PRIMARY KEY (chat_id, message_id)
) WITHOUT ROWID;

CREATE TABLE team_records (
    chat_id  INTEGER NOT NULL,
    language TEXT NOT NULL,
    length   INTEGER NOT NULL,
    PRIMARY KEY (chat_id, language)
) WITHOUT ROWID;
