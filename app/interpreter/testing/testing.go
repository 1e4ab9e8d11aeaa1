// Package testing is what a plugin's tests get for the standard package of that name
// when Tomo itself runs them. The real one would report lines of the interpreter. It
// imports nothing of Tomo.
package testing

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Runner runs tests, and prints their outcomes as go test does.
type Runner struct {
	Print   func(string)
	Verbose bool
	// Where returns the "file:line" that the plugin last called the host from.
	Where func() string
	// Explain words a test's end by a panic, or by something that would end a program.
	Explain func(recovered any) error
}

// TB is the part of T that helpers usually take.
type TB interface {
	Cleanup(func())
	Context() context.Context
	Error(args ...any)
	Errorf(format string, args ...any)
	Fatal(args ...any)
	Fatalf(format string, args ...any)
	Helper()
	Log(args ...any)
	Logf(format string, args ...any)
	Name() string
	TempDir() string
}

// T is a running test.
type T struct {
	runner Runner
	name   string
	parent *T
	ctx    context.Context

	mu                     sync.Mutex
	output                 strings.Builder
	cleanups               []func()
	failed, skipped, ended bool
}

// Run runs a top-level test, and reports whether it passed.
func (r Runner) Run(name string, test func(*T)) bool { return (&T{runner: r}).Run(name, test) }

// Run runs a subtest, and reports whether it passed.
func (t *T) Run(name string, test func(*T)) bool {
	ctx, cancel := context.WithCancel(context.Background())
	sub := &T{runner: t.runner, name: strings.TrimPrefix(t.name+"/"+strings.ReplaceAll(name, " ", "_"), "/"), parent: t, ctx: ctx}
	began := time.Now()
	sub.attempt(func() { test(sub) })
	cancel()
	for _, cleanup := range slices.Backward(sub.cleanups) {
		sub.attempt(cleanup)
	}
	outcome := "PASS"
	if sub.failed {
		outcome = "FAIL"
		t.Fail()
	} else if sub.skipped {
		outcome = "SKIP"
	}
	if report := fmt.Sprintf("--- %s: %s (%.2fs)\n%s", outcome, sub.name, time.Since(began).Seconds(), &sub.output); !sub.failed && !t.runner.Verbose {
		return true
	} else if t.parent == nil {
		t.runner.Print(report)
	} else {
		t.write(report)
	}
	return !sub.failed
}

// attempt runs f on a goroutine that FailNow can end.
func (t *T) attempt(f func()) {
	done := make(chan struct{})
	t.ended = false
	go func() {
		returned := false
		defer close(done)
		defer func() {
			if cause := recover(); !returned {
				if err := t.runner.Explain(cause); !t.ended {
					t.write(err.Error())
					t.Fail()
				}
			}
		}()
		f()
		returned = true
	}()
	<-done
}

func (t *T) locked(f func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	f()
}

func (t *T) write(text string) {
	t.locked(func() {
		t.output.WriteString("    " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n    ") + "\n")
	})
}

// TempDir returns a new folder that is removed when the test ends.
func (t *T) TempDir() string {
	dir, err := os.MkdirTemp("", "tomo-test")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// Failed reports whether the test has failed.
func (t *T) Failed() (failed bool) {
	t.locked(func() { failed = t.failed })
	return failed
}

// The rest are as in the standard package, except that tests never run in parallel.

func (t *T) Name() string             { return t.name }
func (t *T) Context() context.Context { return t.ctx }
func (t *T) Helper()                  {}
func (t *T) Parallel()                {}
func (t *T) Cleanup(f func())         { t.locked(func() { t.cleanups = append(t.cleanups, f) }) }
func (t *T) Fail()                    { t.locked(func() { t.failed = true }) }
func (t *T) FailNow()                 { t.Fail(); t.end() }
func (t *T) SkipNow()                 { t.skipped = true; t.end() }
func (t *T) end()                     { t.ended = true; runtime.Goexit() }

func (t *T) Log(args ...any)   { t.write(t.runner.Where() + ": " + fmt.Sprintln(args...)) }
func (t *T) Error(args ...any) { t.Log(args...); t.Fail() }
func (t *T) Fatal(args ...any) { t.Log(args...); t.FailNow() }
func (t *T) Skip(args ...any)  { t.Log(args...); t.SkipNow() }

func (t *T) Logf(format string, args ...any)   { t.Log(fmt.Sprintf(format, args...)) }
func (t *T) Errorf(format string, args ...any) { t.Error(fmt.Sprintf(format, args...)) }
func (t *T) Fatalf(format string, args ...any) { t.Fatal(fmt.Sprintf(format, args...)) }
func (t *T) Skipf(format string, args ...any)  { t.Skip(fmt.Sprintf(format, args...)) }
