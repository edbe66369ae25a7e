-- Version 1. A released step is never edited: a change is a new step in `connections.rs`.
-- Moments are milliseconds since 1970. A player's key is the name without its case and order.

-- What the list shows and filters by. All that is large stands in other tables.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Games are the same if the first is equal and the second agrees: see `particulars.rs`.
    fingerprint BLOB NOT NULL,
    occasion TEXT NOT NULL,
    white TEXT,
    black TEXT,
    white_key TEXT,
    black_key TEXT,
    white_rating TEXT,
    black_rating TEXT,
    white_accuracy REAL,
    black_accuracy REAL,
    result TEXT NOT NULL,
    date TEXT,
    -- YYYY-MM-DD, if the date is complete.
    day TEXT,
    -- Sorts the games by time.
    played TEXT NOT NULL,
    event TEXT,
    opening TEXT,
    url TEXT,
    plies INTEGER NOT NULL,
    -- What a search looks through, in lower case.
    words TEXT NOT NULL,
    is_reviewed INTEGER NOT NULL DEFAULT 0,
    -- Set while it waits for its review. The highest comes first.
    priority INTEGER,
    -- The moment of the deletion, by which that is undone.
    deleted INTEGER
) STRICT;
CREATE INDEX games_by_fingerprint ON games (fingerprint);
CREATE INDEX games_by_time ON games (played, id, is_reviewed) WHERE deleted IS NULL;
CREATE INDEX games_queued ON games (priority, played) WHERE priority IS NOT NULL AND deleted IS NULL;
CREATE INDEX games_deleted ON games (deleted) WHERE deleted IS NOT NULL;

CREATE TABLE texts (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    pgn TEXT NOT NULL
) STRICT;

-- The review as JSON, and written into the game as PGN. Both are compressed by zlib.
CREATE TABLE reviews (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    record BLOB NOT NULL,
    annotated BLOB NOT NULL
) STRICT;

-- What the report counts of each named player in a reviewed game, as JSON.
CREATE TABLE sides (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    is_white INTEGER NOT NULL,
    player TEXT NOT NULL,
    summary TEXT NOT NULL,
    PRIMARY KEY (game, is_white)
) STRICT;
CREATE INDEX sides_by_player ON sides (player);

-- Their errors, each of which is a card to train.
CREATE TABLE errors (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    ply INTEGER NOT NULL,
    player TEXT NOT NULL,
    kind TEXT NOT NULL,
    -- Follows from its answers, if it has any.
    due INTEGER,
    slip TEXT NOT NULL,
    PRIMARY KEY (game, ply)
) STRICT;
CREATE INDEX errors_by_player ON errors (player, kind, due, game);
CREATE INDEX errors_by_due ON errors (due) WHERE due IS NOT NULL;

CREATE TABLE answers (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    ply INTEGER NOT NULL,
    -- Counted from 0.
    number INTEGER NOT NULL,
    moment INTEGER NOT NULL,
    -- From 1 for "again" to 4 for "easy", as FSRS has it.
    grade INTEGER NOT NULL,
    PRIMARY KEY (game, ply, number)
) STRICT, WITHOUT ROWID;

-- The user's names, and the one that the games played against Banyan have.
CREATE TABLE names (key TEXT PRIMARY KEY, name TEXT NOT NULL, is_guessed INTEGER NOT NULL) STRICT;
CREATE VIEW me AS SELECT key FROM names UNION SELECT 'player';

-- The game against Banyan. `game` is its copy among the games, once it is over.
CREATE TABLE play (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    revision INTEGER NOT NULL,
    pgn TEXT NOT NULL,
    game INTEGER REFERENCES games ON DELETE SET NULL
) STRICT;

CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- Raised whenever games or reviews change, so that every tab and program can tell.
CREATE TABLE stamp (stamp INTEGER NOT NULL) STRICT;
INSERT INTO stamp VALUES (0);
