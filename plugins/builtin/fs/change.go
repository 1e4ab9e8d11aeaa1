package fs

import (
	"context"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"tomo/plugins/builtin/internal/excerpt"
)

const (
	maxPreview     = 16_000
	maxPreviewLine = 1000
)

// A change is a document with the text that it is to have.
type change struct {
	document
	next string
}

// plan works out a change, and makes none.
func plan(ctx context.Context, name string, rewrite func(document) (string, error)) (change, error) {
	p, err := locate(ctx, name)
	if err != nil {
		return change{}, err
	}
	d, err := load(p)
	if err != nil {
		return change{}, err
	}
	next, err := rewrite(d)
	switch {
	case err != nil:
		return change{}, p.explain(err)
	case strings.HasSuffix(name, "/"):
		return change{}, fmt.Errorf("%s names a folder; write a file in it, and it is made", name)
	case len(next) > maxDocument:
		return change{}, fmt.Errorf("%s would be %w", p, errHuge)
	}
	return change{d, next}, nil
}

func (c change) apply() (string, error) {
	if c.info != nil && c.next == c.text {
		return fmt.Sprintf("%s already has this content.", c), nil
	}
	if err := c.save(c.next); err != nil {
		return "", c.explain(err)
	}
	if c.info == nil {
		return fmt.Sprintf("Created %s (%s).", c, count(len(c.next), "byte")), nil
	}
	return fmt.Sprintf("Changed %s (%s).", c, tally(c.diff())), nil
}

// diff names the file that really changes, which a link may hide from the arguments.
func (c change) diff() string {
	from := c.String()
	if c.info == nil {
		from = "/dev/null"
	}
	before := withLF(c.text)
	diff, _ := udiff.ToUnified(from, c.String(), before, lineEdits(before, withLF(c.next)), udiff.DefaultContextLines) // the edits are of this text
	return diff
}

// lineEdits is udiff.Lines, which after some 50 changes takes all that lies between the
// rest for one. So each edit is split again, at the lines that both its sides have once.
func lineEdits(before, after string) (edits []udiff.Edit) {
	add := func(start int, old, next string) {
		for _, e := range udiff.Lines(old, next) {
			edits = append(edits, udiff.Edit{Start: start + e.Start, End: start + e.End, New: e.New})
		}
	}
	for _, e := range udiff.Lines(before, after) {
		old := before[e.Start:e.End]
		inOld, inNew := soleLines(old), soleLines(e.New)
		oldDone, newDone := 0, 0
		for line := range strings.Lines(old) {
			if at, both := inNew[line]; both && at >= newDone && inOld[line] >= 0 {
				add(e.Start+oldDone, old[oldDone:inOld[line]], e.New[newDone:at])
				oldDone, newDone = inOld[line]+len(line), at+len(line)
			}
		}
		add(e.Start+oldDone, old[oldDone:], e.New[newDone:])
	}
	return edits
}

// soleLines maps each line to where it starts, or to -1 if it is repeated.
func soleLines(text string) map[string]int {
	starts, at := map[string]int{}, 0
	for line := range strings.Lines(text) {
		if _, seen := starts[line]; seen {
			starts[line] = -1
		} else {
			starts[line] = at
		}
		at += len(line)
	}
	return starts
}

func (c change) preview() string {
	diff := c.diff()
	switch {
	case c.info == nil && diff == "":
		return fmt.Sprintf("%s is created empty.", c)
	case diff == "":
		return fmt.Sprintf("No line of %s changes.", c)
	}
	var out strings.Builder
	for line := range strings.Lines(diff) {
		if len(line) > maxPreviewLine {
			line = fmt.Sprintf("%s[cut: this line has %d bytes]\n", excerpt.Start(line, maxPreviewLine), len(line)-2)
		}
		if out.Len()+len(line) > maxPreview {
			fmt.Fprintf(&out, "[cut: the whole change is %s]\n", tally(diff))
			break
		}
		out.WriteString(line)
	}
	return legible(out.String())
}

func tally(diff string) string {
	_, hunks, _ := strings.Cut(diff, "\n@@")
	return fmt.Sprintf("+%d -%d lines", strings.Count(hunks, "\n+"), strings.Count(hunks, "\n-"))
}
