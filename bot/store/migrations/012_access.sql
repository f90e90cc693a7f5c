-- The links of `wordnight setup` that have been used, by when they were made, and the owner that
-- each made. That column is not named user_id, so that /deleteme cannot lock an owner out.
CREATE TABLE owner_links (stamp INTEGER PRIMARY KEY, owner INTEGER);

-- The groups and channels that an owner added the bot to, and the chats and people they allowed.
CREATE TABLE allowed_chats (chat_id INTEGER PRIMARY KEY);

-- Who was seen to belong to which allowed chat. A visitor comments or reads without joining.
CREATE TABLE guests (
    user_id INTEGER NOT NULL,
    chat_id INTEGER NOT NULL,
    visitor INTEGER NOT NULL,
    PRIMARY KEY (user_id, chat_id)
) WITHOUT ROWID;

-- The groups and channels that the bot is no longer in.
CREATE TABLE left_chats (chat_id INTEGER PRIMARY KEY);
