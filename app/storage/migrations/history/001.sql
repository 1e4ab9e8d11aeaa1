CREATE TABLE conversations (
	id        INTEGER PRIMARY KEY AUTOINCREMENT,
	character TEXT NOT NULL,
	created   INTEGER NOT NULL -- Unix milliseconds
);

-- Every text is stored once, under its SHA-256.
CREATE TABLE bodies (
	hash BLOB PRIMARY KEY,
	data BLOB NOT NULL
);

CREATE TABLE events (
	conversation INTEGER NOT NULL REFERENCES conversations,
	seq          INTEGER NOT NULL,
	time         INTEGER NOT NULL, -- Unix milliseconds
	kind         TEXT NOT NULL,
	body         BLOB NOT NULL,    -- a hash
	PRIMARY KEY (conversation, seq)
) WITHOUT ROWID;

-- The texts that an event accounts for beside its body.
CREATE TABLE parts (
	conversation INTEGER NOT NULL,
	seq          INTEGER NOT NULL,
	name         TEXT NOT NULL,
	body         BLOB NOT NULL, -- a hash
	PRIMARY KEY (conversation, seq, name),
	FOREIGN KEY (conversation, seq) REFERENCES events
) WITHOUT ROWID;

CREATE TRIGGER events_are_append_only BEFORE UPDATE ON events
BEGIN
	SELECT RAISE(ABORT, 'events are append-only');
END
