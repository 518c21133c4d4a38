-- The library's tables. Only `games` and `puzzle_progress` hold what the user made. The others
-- are derived from `games`, so that a list or a statistic costs the same in a library of any size.

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    home TEXT NOT NULL,          -- The shelf that the game was put on.
    is_annotated INTEGER NOT NULL,
    words TEXT NOT NULL,         -- Its names, comments and labels, case-folded.
    record TEXT NOT NULL         -- The JSON record, as docs/records.md describes it.
);

-- One row for each shelf that shows a game. A game whose end was undone is on two.
CREATE TABLE listings (
    place INTEGER PRIMARY KEY AUTOINCREMENT,  -- The later a game was listed, the higher.
    shelf TEXT NOT NULL,
    game_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    rule TEXT,
    result TEXT NOT NULL,
    may_be_rated INTEGER NOT NULL,
    moves TEXT NOT NULL,         -- Each move is followed by a space.
    summary TEXT NOT NULL        -- A Summary, as JSON.
);
CREATE INDEX listings_by_shelf ON listings (shelf, place);
CREATE INDEX listings_by_game ON listings (shelf, game, place);
CREATE INDEX listings_by_id ON listings (game_id);
CREATE INDEX listings_by_moves ON listings (moves);
CREATE INDEX listings_to_rate ON listings (game, place) WHERE may_be_rated;

CREATE TABLE appearances (
    shelf TEXT NOT NULL,
    player TEXT NOT NULL,        -- Case-folded.
    place INTEGER NOT NULL,
    PRIMARY KEY (shelf, player, place)
) WITHOUT ROWID;

-- How many listings there are of each kind.
CREATE TABLE tallies (
    shelf TEXT NOT NULL,
    player TEXT NOT NULL,        -- Case-folded. The rows with an empty one count every game.
    game TEXT NOT NULL,
    result TEXT NOT NULL,
    rivals TEXT NOT NULL,        -- The user's opponent, or two people's names on a line each.
    rivals_result TEXT NOT NULL, -- As the user, or the first of the two people, sees it.
    name TEXT NOT NULL,          -- The player, as spelled.
    count INTEGER NOT NULL,
    PRIMARY KEY (shelf, player, game, result, rivals, rivals_result)
) WITHOUT ROWID;

-- The user's rating after each game that may be rated. It is worked out when first asked for.
CREATE TABLE ratings (
    game TEXT NOT NULL,
    place INTEGER NOT NULL,
    is_rated INTEGER NOT NULL,   -- False if the opponent has no rating, so that nothing moved.
    value REAL NOT NULL,
    deviation REAL NOT NULL,
    PRIMARY KEY (game, place)
) WITHOUT ROWID;

CREATE TABLE puzzle_progress (
    game TEXT PRIMARY KEY,
    progress TEXT NOT NULL       -- JSON.
);
