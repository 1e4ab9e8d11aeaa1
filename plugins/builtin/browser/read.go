package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"tomo/plugins/builtin/internal/excerpt"
	"tomo/plugins/builtin/internal/untrusted"
)

const (
	partLength = 12_000
	mostText   = 500_000 // characters
	mostNodes  = 100_000
)

// A page is a tab's text at one moment, so that its parts fit together.
type page struct {
	URL, Title, Text string
	Cut              bool
	Numbered         int
}

type readArgs struct {
	Offset int `json:"offset,omitempty" jsonschema:"where to read on from"`
}

func (p *plugin) read(ctx context.Context, args readArgs) (string, error) {
	return p.inTab(ctx, false, func(t *tab) (string, error) {
		if args.Offset != 0 {
			return t.part(args.Offset)
		}
		if err := t.ready(ctx); err != nil {
			return "", err
		}
		return t.read(ctx)
	})
}

// read takes the page's text afresh, and returns the first part.
func (t *tab) read(ctx context.Context) (string, error) {
	t.page = page{}
	var err error
	for range 3 { // the browser refuses while one page gives way to the next
		if err = t.run(ctx, &t.page, "read", t.numbered, mostText, mostNodes); !errors.As(err, new(*commandError)) || t.ready(ctx) != nil {
			break
		}
	}
	if errors.As(err, new(*commandError)) {
		return "", errors.New("the page keeps replacing itself, so it cannot be read now")
	} else if err != nil {
		return "", err
	}
	t.numbered = max(t.numbered, t.page.Numbered)
	if strings.HasPrefix(t.page.URL, "chrome-error:") {
		t.page = page{}
		return "", t.loadError()
	}
	return t.part(0)
}

// loadError says why the browser shows its error page.
func (t *tab) loadError() error {
	var d document
	t.activity.with(func() { d = t.activity.document })
	why := cmp.Or(d.failure, "only http and https pages can be shown")
	if d.status >= http.StatusBadRequest {
		why = fmt.Sprintf("the server answered HTTP %d", d.status)
	}
	return fmt.Errorf("the page was not loaded: %s. %s", why, t.report("URL: "+excerpt.Line(d.url, 500)))
}

func (t *tab) part(offset int) (string, error) {
	pg := t.page
	if offset < 0 || offset > 0 && offset >= len(pg.Text) {
		return "", fmt.Errorf("the offset %d is outside the page, which had %d bytes when it was read", offset, len(pg.Text))
	}
	start, end := excerpt.Part(pg.Text, offset, partLength)
	lines := []string{t.report(fmt.Sprintf("URL: %s\nTitle: %s\n\n%s", excerpt.Line(pg.URL, 500), excerpt.Line(pg.Title, 300), strings.TrimSuffix(pg.Text[start:end], "\n")))}
	t.activity.with(func() {
		if status := t.activity.document.status; status >= http.StatusBadRequest {
			lines = append(lines, fmt.Sprintf("The server answered HTTP %d.", status))
		}
	})
	if pg.Cut {
		lines = append(lines, "The page is too large, so only its start can be read.")
	}
	if end < len(pg.Text) {
		lines = append(lines, fmt.Sprintf("Bytes %d to %d of %d. To read on, call browser_read with offset %[2]d.", start, end, len(pg.Text)))
	} else if pg.Text == "" {
		lines = append(lines, "The page has no text now; read it again, or try browser_screenshot.")
	}
	return strings.Join(lines, "\n"), nil
}

// report marks a page's text, and leads it with what the page has done meanwhile.
func (t *tab) report(text string) string {
	var notes []string
	t.activity.with(func() { notes, t.activity.notes = t.activity.notes, nil })
	return untrusted.Mark(strings.Join(append(notes, text), "\n"))
}
