package lane

import (
	"regexp"
	"runtime"
	"time"
)

// spinning reports that the plugin is using a processor at each of several looks. It
// reads the labels that the program has the runtime put in its tracebacks.
func (l *Lane) spinning() bool {
	busy := regexp.MustCompile(`(?m)^goroutine \d+ \[runn\w+.*"plugin": ?"` + regexp.QuoteMeta(l.opts.Plugin) + `".*\n(?:.+\n)*?.*\(\*Lane\)\.run\(`)
	stacks := make([]byte, 4<<20)
	for range 5 {
		if time.Sleep(20 * time.Millisecond); !busy.Match(stacks[:runtime.Stack(stacks, true)]) {
			return false
		}
	}
	return true
}
