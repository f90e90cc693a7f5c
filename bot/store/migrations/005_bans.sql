-- A person (whose id is that of their private chat), a group or a channel.
CREATE TABLE bans (chat_id INTEGER PRIMARY KEY, at INTEGER NOT NULL);
