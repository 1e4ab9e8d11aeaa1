package keys

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// shortestKey leaves alone what people enter for a server that takes any key, such as "none".
const shortestKey = 8

// Hide takes out of a text the secrets that this process has been given: TOMO_API_KEY, and
// those that Get has returned.
func (s *Store) Hide(text string) string {
	known := []string{strings.TrimSpace(s.getenv("TOMO_API_KEY"))}
	for secret := range s.given.Range {
		known = append(known, secret.(string))
	}
	slices.SortFunc(known, func(a, b string) int { return cmp.Compare(len(b), len(a)) }) // one may hold another
	for _, secret := range known {
		if len(secret) >= shortestKey {
			text = strings.ReplaceAll(strings.ReplaceAll(text, secret, "[hidden]"), url.QueryEscape(secret), "[hidden]")
		}
	}
	return text
}
