// Package expect holds the assertions on text that the built-ins' tests share. Each takes
// anything that prints, such as an error.
package expect

import (
	"fmt"
	"strings"
	"testing"
)

// Contains asserts that got holds each of the texts.
func Contains(t testing.TB, got any, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(fmt.Sprint(got), text) {
			t.Errorf("want %q in:\n%.3000v", text, got)
		}
	}
}

// Lacks asserts that got holds none of the texts.
func Lacks(t testing.TB, got any, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(fmt.Sprint(got), text) {
			t.Errorf("want no %q in:\n%.3000v", text, got)
		}
	}
}
