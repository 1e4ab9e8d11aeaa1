package renderer

// fenceLength is the shortest run of marks that opens a code block.
const fenceLength = 3

// A codeReader follows Markdown's code spans and fences, a rune at a time.
type codeReader struct {
	open    marks // what began the code; zero in prose
	run     marks // the marks that have just been read
	midLine bool
}

// marks are a run of backticks or tildes.
type marks struct {
	mark  rune
	count int
}

// read reports whether r is in code.
func (c *codeReader) read(r rune) bool {
	if r != c.run.mark {
		c.endRun()
	}
	// Tildes are a fence only at the start of a line; elsewhere they are a tone of voice.
	if r == '`' || r == '~' && (!c.midLine || c.run.count > 0) {
		c.run = marks{r, c.run.count + 1}
	}
	// A stray backtick must not switch tags off for the rest of the reply.
	if r == '\n' && c.open.count < fenceLength {
		c.open = marks{}
	}
	c.midLine = r != '\n' && (c.midLine || r != ' ')
	return c.open.count > 0
}

func (c *codeReader) endRun() {
	run := c.run
	c.run = marks{}
	switch {
	case c.open.count == 0:
		if run.mark == '`' || run.count >= fenceLength {
			c.open = run
		}
	case run == c.open, run.mark == c.open.mark && c.open.count >= fenceLength && run.count > c.open.count:
		c.open = marks{}
	}
}
