package web

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"tomo/plugins/builtin/internal/excerpt"
	"tomo/plugins/builtin/internal/netguard"
	"tomo/plugins/builtin/internal/untrusted"
)

const (
	partLength = 16_000
	keptPages  = 4
)

// A page is the text at a URL.
type page struct {
	asked, address string // before and after redirects
	text           string
	notes          []string // Tomo's own, on what went wrong
}

// part returns the text from a byte offset, ending at a line's end if one is near.
func (p page) part(offset int) (string, error) {
	if offset > 0 && offset >= len(p.text) {
		return "", fmt.Errorf("the offset %d is past the end of the page, which has %d bytes", offset, len(p.text))
	}
	start, end := excerpt.Part(p.text, offset, partLength)
	lines := slices.Clone(p.notes)
	switch {
	case end < len(p.text):
		lines = append(lines, fmt.Sprintf("Bytes %d to %d of %d. To read on, call again with offset %[2]d.", start, end, len(p.text)))
	case start > 0:
		lines = append(lines, "This is the last part.")
	case end == 0 && lines == nil:
		lines = append(lines, "The page is empty.")
	}
	marked := untrusted.Mark("URL: " + p.address + "\n\n" + strings.TrimSuffix(p.text[start:end], "\n"))
	return strings.Join(append([]string{marked}, lines...), "\n"), nil
}

// recentPages keeps the last few long pages, so that their parts fit together and
// reading on sends nothing.
type recentPages struct {
	mu    sync.Mutex
	pages []page // the latest first
}

func (r *recentPages) keep(p page) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pages = slices.DeleteFunc(r.pages, func(old page) bool { return old.asked == p.asked })
	if len(p.text) > partLength {
		r.pages = append([]page{p}, r.pages[:min(len(r.pages), keptPages-1)]...)
	}
}

func (r *recentPages) find(u *url.URL) (page, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, p := range r.pages {
		if sent := netguard.AsSent(u); p.asked == sent || p.address == sent {
			return p, true
		}
	}
	return page{}, false
}
