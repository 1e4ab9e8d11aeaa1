CREATE TABLE items (
	character TEXT NOT NULL, -- empty for what all characters share
	key       TEXT NOT NULL,
	value     TEXT NOT NULL, -- JSON
	PRIMARY KEY (character, key)
) WITHOUT ROWID
