-- A server's file: its campaigns as records, the journal that explains them, and what waits to be said.
BEGIN IMMEDIATE;

-- Campaign 0 holds the server's own settings. A removed record keeps its row, with no data,
-- so that its id is never given out again.
CREATE TABLE records (
    campaign INTEGER NOT NULL,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    data TEXT,
    PRIMARY KEY (kind, campaign, id)
) WITHOUT ROWID;

-- A Discord interaction that is delivered twice cannot be journalled twice.
CREATE TABLE journal (
    campaign INTEGER NOT NULL,
    number INTEGER NOT NULL,
    interaction INTEGER UNIQUE,
    data TEXT NOT NULL,
    PRIMARY KEY (campaign, number)
);

-- Finds the entries that touched a battle, a record or a field without reading the rest.
CREATE TABLE journal_tags (
    campaign INTEGER NOT NULL,
    tag TEXT NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (campaign, tag, number)
) WITHOUT ROWID;

-- A row goes once its last page is posted. `tried` is set while a page may or may not have arrived.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL,
    entry INTEGER,
    report TEXT NOT NULL,
    pages_sent INTEGER NOT NULL DEFAULT 0,
    tried TEXT
);

-- Where each campaign's board is, and the entry that it shows. `tried` is as in the outbox.
CREATE TABLE boards (
    campaign INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    message INTEGER,
    revision INTEGER NOT NULL,
    tried TEXT
);

-- A private question or preview, with the call behind each button. Answering deletes it.
CREATE TABLE prompts (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL,
    user INTEGER NOT NULL,
    asked TEXT NOT NULL,
    offers TEXT NOT NULL
);

PRAGMA user_version = 1;
COMMIT;
