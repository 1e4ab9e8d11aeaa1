-- With this, a page from the middle of a log learns at once what later edits took back.
CREATE INDEX rewinds ON events (conversation, seq) WHERE kind = 'rewound'
