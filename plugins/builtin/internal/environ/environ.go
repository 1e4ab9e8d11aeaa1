// Package environ prepares the environment of a program that a plugin starts. It imports
// only the standard library.
package environ

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Only returns those of Tomo's variables that are named, since the rest may hold keys. The
// names are in capitals and apart by spaces, and one that ends in * stands for all that start so.
func Only(names string) []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
		return !slices.ContainsFunc(strings.Fields(names), func(wanted string) bool {
			start, open := strings.CutSuffix(wanted, "*")
			return name == wanted || open && strings.HasPrefix(name, start)
		})
	})
}

// Find looks for a program in a PATH other than Tomo's own, and returns "" if it is not
// there. A relative folder does not count, since a model may have written what it holds.
func Find(path, program string) string {
	for _, dir := range filepath.SplitList(path) {
		if found, err := exec.LookPath(filepath.Join(dir, program)); err == nil && filepath.IsAbs(dir) {
			return found
		}
	}
	return ""
}
