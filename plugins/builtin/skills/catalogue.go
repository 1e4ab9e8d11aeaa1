package skills

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tomo/plugins/builtin/internal/excerpt"
)

const maxListing = 8000

// A catalogue is the skills that an agent has, sorted by name.
type catalogue []*skill

// winners keeps the last skill of each name.
func winners(found []*skill) catalogue {
	named := make(map[string]*skill, len(found))
	for _, s := range found {
		named[s.name] = s
	}
	return slices.SortedFunc(maps.Values(named), func(a, b *skill) int { return strings.Compare(a.name, b.name) })
}

func (c catalogue) find(name string) (*skill, error) {
	if i := slices.IndexFunc(c, func(s *skill) bool { return s.name == name }); i >= 0 {
		return c[i], nil
	}
	return nil, fmt.Errorf("there is no skill %q; call skill with no name to list them", excerpt.Line(name, maxName))
}

// listing shortens the descriptions until it fits, and only then leaves skills out.
func (c catalogue) listing() string {
	const intro = "Skills are instructions for particular tasks. When one fits the task, first load it with the skill tool.\n"
	const more = "More are not shown; call skill with no name to list them all."
	var lines string
	for _, limit := range []int{maxDescription, 512, 256, 128, 64, 32} {
		if lines = c.lines(limit); len(intro)+len(lines) <= maxListing {
			return intro + strings.TrimSuffix(lines, "\n")
		}
	}
	return intro + lines[:strings.LastIndexByte(lines[:maxListing-len(intro)-len(more)], '\n')+1] + more
}

func (c catalogue) lines(limit int) string {
	var lines strings.Builder
	for _, s := range c {
		fmt.Fprintf(&lines, "- %s: %s\n", s.name, excerpt.Line(s.description, limit))
	}
	return lines.String()
}
