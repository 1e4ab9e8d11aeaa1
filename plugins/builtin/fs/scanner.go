package fs

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"tomo/plugins/builtin/internal/excerpt"
)

const (
	maxScannedLine = 16 << 20
	maxExcerpt     = 300 // bytes shown of a line that matches
)

var errOverlong = errors.New("a line is too long to search")

// A scanner finds the lines that match, in one file after another.
type scanner struct {
	*pattern
	automaton automaton
	buffer    []byte
	ahead     []int // where each needle next starts
}

func newScanner(p *pattern) *scanner {
	s := &scanner{pattern: p, automaton: automaton{program: p.program}, buffer: make([]byte, 128<<10), ahead: make([]int, len(p.needles))}
	s.automaton.reset()
	return s
}

// scan yields each line that matches, without its line break, until yield returns false.
func (s *scanner) scan(ctx context.Context, r io.Reader, yield func(number int, line []byte) bool) error {
	held, err := io.ReadFull(r, s.buffer)
	if start := s.buffer[:held]; wideEncoding(start) != nil || bytes.HasPrefix(start, []byte(utf8BOM)) {
		r = decoded(slices.Clone(start), r)
		held, err = io.ReadFull(r, s.buffer)
	}
	if isBinary(s.buffer[:held]) {
		return errBinary
	}
	for number := 1; ctx.Err() == nil; {
		last := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !last {
			return err
		}
		if last && held > 0 && s.buffer[held-1] != '\n' {
			s.buffer[held] = '\n' // a short read has left room
			held++
		}
		whole, counted := s.buffer[:bytes.LastIndexByte(s.buffer[:held], '\n')+1], 0
		for start, end := range s.matches(ctx, whole) {
			number, counted = number+bytes.Count(whole[counted:start], []byte{'\n'}), start
			if !yield(number, bytes.TrimSuffix(whole[start:end-1], []byte{'\r'})) {
				return nil
			}
		}
		if last {
			break
		}
		number += bytes.Count(whole[counted:], []byte{'\n'})
		if held = copy(s.buffer, s.buffer[len(whole):held]); held >= maxScannedLine {
			return errOverlong
		} else if held == len(s.buffer) {
			s.buffer = append(s.buffer, make([]byte, held)...)
		}
		var n int
		n, err = io.ReadFull(r, s.buffer[held:])
		held += n
	}
	return ctx.Err()
}

// matches yields the bounds of each line that matches, with its \n.
func (s *scanner) matches(ctx context.Context, data []byte) func(yield func(start, end int) bool) {
	return func(yield func(start, end int) bool) {
		for i := range s.ahead {
			s.ahead[i] = -1
		}
		for from := 0; from < len(data); {
			at := s.candidate(ctx, data, from)
			if at == len(data) {
				return
			}
			start, end := bytes.LastIndexByte(data[:at], '\n')+1, at+bytes.IndexByte(data[at:], '\n')+1
			if (len(s.needles) == 0 || s.automaton.find(ctx, data[start:end]) >= 0) && !yield(start, end) {
				return
			}
			from = end
		}
	}
}

// candidate returns a position in the next line that may match, or len(data).
func (s *scanner) candidate(ctx context.Context, data []byte, from int) int {
	if len(s.needles) == 0 {
		if at := s.automaton.find(ctx, data[from:]); at >= 0 {
			return from + at
		}
		return len(data)
	}
	for i, at := range s.ahead {
		if at < from {
			s.ahead[i] = s.needles[i].index(data, from)
		}
	}
	return slices.Min(s.ahead)
}

// excerpt shortens a long line to the part where it matches.
func (p *pattern) excerpt(line []byte) string {
	if len(line) <= maxExcerpt {
		return legible(string(line))
	}
	from, lead, trail := 0, "", ""
	if at := p.FindIndex(line[:min(len(line), 1<<20)]); at != nil && at[0] > maxExcerpt/3 {
		for from, lead = at[0]-maxExcerpt/3, "…"; from < at[0] && !utf8.RuneStart(line[from]); {
			from++
		}
	}
	if len(line)-from > maxExcerpt {
		trail = "…"
	}
	return lead + legible(excerpt.Start(string(line[from:min(len(line), from+maxExcerpt+1)]), maxExcerpt)) + trail
}
