package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"
)

// An output prints text that may have come from a model or a file, so it drops
// the control characters that would command a terminal. It keeps the first error.
type output struct {
	w   io.Writer
	err error
}

func (o *output) printf(format string, args ...any) {
	_, err := io.WriteString(o.w, printable(fmt.Sprintf(format, args...)))
	o.keep(err)
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

// table prints rows in aligned columns, a line to a row.
func (o *output) table(rows [][]string) {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = strings.Join(strings.Fields(cell), " ")
		}
		_, _ = fmt.Fprintln(columns, strings.Join(row, "\t")) // a Builder never fails
	}
	_ = columns.Flush()
	var trimmed strings.Builder
	for line := range strings.Lines(text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	o.printf("%s", trimmed.String())
}

// json prints a value on one line.
func (o *output) json(value any) {
	encoder := json.NewEncoder(o.w)
	encoder.SetEscapeHTML(false)
	o.keep(encoder.Encode(value))
}

func (o *output) keep(err error) {
	if o.err == nil {
		o.err = err
	}
}
