-- The app's requests, so that one sent twice counts once. A mark is a digest that names nobody.
CREATE TABLE app_requests (
    mark TEXT PRIMARY KEY,
    at INTEGER NOT NULL,
    game INTEGER NOT NULL DEFAULT 0 -- The game that it led to.
) WITHOUT ROWID;
