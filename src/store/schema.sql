-- A person's database and a class's have the same tables. docs/saved-data.md describes them.

CREATE TABLE last_save (
    at INTEGER NOT NULL,
    saver INTEGER NOT NULL,
    change INTEGER NOT NULL
) STRICT;
INSERT INTO last_save VALUES (0, 0, 0);

CREATE TABLE person (
    id INTEGER PRIMARY KEY,
    settings TEXT,
    unfinished TEXT
) STRICT;

-- Each person's rows lie together, so that reading or deleting them touches few pages.
CREATE TABLE progress (
    person INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    at INTEGER NOT NULL,
    type TEXT NOT NULL,
    question TEXT,
    bits INTEGER,
    base TEXT,
    correct INTEGER,
    millis INTEGER,
    timing TEXT,
    id TEXT,
    steps INTEGER,
    step INTEGER,
    done TEXT,
    missed TEXT,
    helped TEXT,
    position TEXT,
    rival TEXT,
    won INTEGER,
    kind TEXT,
    score INTEGER,
    seconds INTEGER,
    method TEXT,
    day TEXT,
    stars INTEGER,
    number INTEGER,
    game INTEGER,
    PRIMARY KEY (person, entry)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX one_result_a_game ON progress (person, game) WHERE game IS NOT NULL;
CREATE UNIQUE INDEX one_try_a_position ON progress (person, day, number) WHERE number IS NOT NULL;

CREATE TABLE class (
    id INTEGER PRIMARY KEY,
    code TEXT,
    projector_key TEXT,
    room TEXT
) STRICT;
INSERT INTO class (id) VALUES (1);

-- No other table holds a name. An id is never used again, since `result.rival` outlasts its seat.
CREATE TABLE seat (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    joined_as TEXT,
    number INTEGER,
    role TEXT,
    listed_as TEXT,
    list_place INTEGER,
    student_id TEXT,
    token TEXT,
    is_here INTEGER,
    left_at INTEGER
) STRICT;

CREATE TABLE attendance (
    seat INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (seat, at)
) STRICT, WITHOUT ROWID;

-- Its rowid keeps the order in which the quizzes began.
CREATE TABLE quiz (
    id INTEGER NOT NULL UNIQUE,
    at INTEGER NOT NULL,
    name TEXT,
    length INTEGER NOT NULL,
    questions TEXT,
    stage TEXT NOT NULL,
    status TEXT NOT NULL,
    shown_to TEXT
) STRICT;

CREATE TABLE sitting (
    seat INTEGER NOT NULL,
    quiz INTEGER NOT NULL,
    PRIMARY KEY (seat, quiz)
) STRICT, WITHOUT ROWID;

CREATE TABLE result (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    activity TEXT NOT NULL,
    item TEXT NOT NULL,
    number INTEGER,
    answer TEXT,
    correct INTEGER,
    won INTEGER,
    rival INTEGER,
    rematch INTEGER NOT NULL,
    away TEXT,
    mark TEXT,
    score INTEGER,
    ballot INTEGER,
    quiz INTEGER,
    idea TEXT,
    UNIQUE (seat, ballot)
) STRICT;
CREATE INDEX games_against ON result (rival) WHERE rival IS NOT NULL;
