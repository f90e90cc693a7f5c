-- Owners who opened the link of `wordnight setup`. The column is not named user_id, so that
-- /deleteme cannot lock an owner out of their own bot.
CREATE TABLE owners (id INTEGER PRIMARY KEY);
