package fs

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"tomo/plugins/builtin/internal/excerpt"
)

const (
	defaultLines = 2000
	maxLine      = 8000 // bytes shown of one line
)

type readArgs struct {
	Path   string `json:"path"`
	Offset int    `json:"offset,omitempty" jsonschema:"first line"`
	Limit  int    `json:"limit,omitempty"`
}

// readFile streams, so a file of any size costs only the lines up to those wanted.
func readFile(ctx context.Context, args readArgs) (string, error) {
	if args.Offset < 0 || args.Limit < 0 {
		return "", errors.New("offset and limit count lines, and cannot be negative")
	}
	p, err := locate(ctx, args.Path)
	if err != nil {
		return "", err
	}
	f, info, err := p.open()
	if err != nil {
		return "", err
	}
	defer f.Close()
	text, err := textOf(f)
	if errors.Is(err, errBinary) {
		var note string
		if note, err = attachPicture(ctx, f, info.Size()); err == nil {
			return note, nil
		}
	}
	if err != nil {
		return "", p.explain(fmt.Errorf("%w (%s)", err, count(info.Size(), "byte")))
	}

	var out strings.Builder
	first, limit := max(args.Offset, 1), cmp.Or(args.Limit, defaultLines)
	for n := 1; ; n++ {
		line, more, err := nextLine(ctx, text)
		switch {
		case errors.Is(err, io.EOF) && n == 1:
			return "[the file is empty]", nil
		case errors.Is(err, io.EOF) && n <= first:
			return "", fmt.Errorf("%s has only %s", p, count(n-1, "line"))
		case errors.Is(err, io.EOF):
			return withEncodingNote(out.String()), nil
		case err != nil:
			return "", p.explain(err)
		case n < first:
			continue
		case n-first == limit || out.Len()+len(line) > maxResult:
			fmt.Fprintf(&out, "[the file has %s in all; read on with offset %d]\n", count(info.Size(), "byte"), n)
			return withEncodingNote(out.String()), nil
		}
		if more > 0 {
			line = fmt.Appendf(line, "[this line has %s more]", count(more, "byte"))
		}
		fmt.Fprintf(&out, "%d\t%s\n", n, line)
	}
}

var errBinary = errors.New("it is a binary file, not text")

func textOf(f io.Reader) (*bufio.Reader, error) {
	start, err := io.ReadAll(io.LimitReader(f, int64(len(utf8BOM))))
	if err != nil {
		return nil, err
	}
	text := bufio.NewReaderSize(decoded(start, f), 64<<10)
	if start, _ = text.Peek(sniffLength); isBinary(start) {
		return nil, errBinary
	}
	return text, nil
}

// nextLine returns the start of a line, and how many bytes of it are left out.
func nextLine(ctx context.Context, text *bufio.Reader) (line []byte, more int, err error) {
	piece, unfinished, err := text.ReadLine()
	if line = piece; len(piece) > maxLine {
		line = []byte(excerpt.Start(string(piece), maxLine))
	}
	more = len(piece) - len(line)
	for unfinished && err == nil && ctx.Err() == nil {
		if piece, unfinished, err = text.ReadLine(); errors.Is(err, io.EOF) {
			err = nil
		}
		more += len(piece)
	}
	return line, more, cmp.Or(err, ctx.Err())
}

func withEncodingNote(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return legible(text) + "[the file is not UTF-8; ? stands for what cannot be shown]\n"
}
