package fs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"tomo/plugins/builtin/internal/excerpt"
)

const (
	maxRunning = 16 // jobs in the background
	maxKept    = 64 // with those that have ended
	// settle is how long a new background job is watched, to report one that fails at once.
	settle = 250 * time.Millisecond
)

// The reasons for which a job is ended.
var (
	errUnloaded = errors.New("the plugin was unloaded")
	errKilled   = errors.New("it was killed")
	errFlood    = errors.New("it printed over 64 MiB; send its output to a file")
)

// A runner runs a program to its end.
type runner func(ctx context.Context, output io.Writer) (exitCode int, err error)

// A job is a command that has been started.
type job struct {
	script string
	output capture
	stop   context.CancelCauseFunc
	done   chan struct{}
	code   int   // set when done
	err    error // set when done
}

// jobs are all the commands that run, and the background ones that have ended.
type jobs struct {
	alive   context.Context
	unload  context.CancelFunc
	running sync.WaitGroup

	mu     sync.Mutex
	byID   map[int]*job // those in the background
	lastID int
}

func newJobs() *jobs {
	js := &jobs{byID: map[int]*job{}}
	js.alive, js.unload = context.WithCancel(context.Background())
	return js
}

func (js *jobs) close() {
	js.mu.Lock()
	js.unload()
	js.mu.Unlock()
	js.running.Wait()
}

// start needs js.mu held, so that no job begins after close. A timeout of 0 means none.
func (js *jobs) start(ctx context.Context, j *job, timeout time.Duration, run runner) error {
	if js.alive.Err() != nil {
		return errUnloaded
	}
	ctx, j.stop = context.WithCancelCause(ctx)
	j.done = make(chan struct{})
	js.running.Go(func() {
		defer close(j.done)
		defer j.stop(nil)
		defer context.AfterFunc(js.alive, func() { j.stop(errUnloaded) })()
		if timeout > 0 {
			defer time.AfterFunc(timeout, func() { j.stop(fmt.Errorf("it timed out after %v", timeout)) }).Stop()
		}
		if j.code, j.err = run(ctx, &j.output); ctx.Err() != nil && (j.err != nil || j.code != 0) {
			j.err = fmt.Errorf("stopped, with all that it started: %w", context.Cause(ctx))
		}
	})
	return nil
}

func (js *jobs) foreground(ctx context.Context, timeout time.Duration, run runner) (string, error) {
	j := new(job)
	j.output.onFlood = func() { j.stop(errFlood) }
	js.mu.Lock()
	err := js.start(ctx, j, timeout, run)
	js.mu.Unlock()
	if err != nil {
		return "", err
	}
	<-j.done
	return j.result()
}

func (js *jobs) background(ctx context.Context, script string, timeout time.Duration, run runner) (string, error) {
	j := &job{script: script}
	id, err := js.add(context.WithoutCancel(ctx), j, timeout, run)
	if err != nil {
		return "", err
	}
	if j.await(ctx, settle); ctx.Err() != nil { // the model would never learn of the job
		j.stop(context.Cause(ctx))
		<-j.done
	}
	if j.ended() {
		return j.result()
	}
	return fmt.Sprintf("%s[job %d is running; see the tools shell_output and shell_kill]", j.output.take(), id), nil
}

func (js *jobs) add(ctx context.Context, j *job, timeout time.Duration, run runner) (id int, err error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	ended := slices.DeleteFunc(slices.Sorted(maps.Keys(js.byID)), func(id int) bool { return !js.byID[id].ended() })
	if len(js.byID)-len(ended) >= maxRunning {
		return 0, fmt.Errorf("%d jobs are running already; end one with shell_kill", maxRunning)
	}
	if err := js.start(ctx, j, timeout, run); err != nil {
		return 0, err
	}
	if len(js.byID) >= maxKept {
		delete(js.byID, ended[0])
	}
	js.lastID++
	js.byID[js.lastID] = j
	return js.lastID, nil
}

type outputArgs struct {
	Job  int `json:"job,omitempty" jsonschema:"omit it to list the jobs"`
	Wait int `json:"wait,omitempty" jsonschema:"seconds to wait for the job to end"`
}

func (js *jobs) output(ctx context.Context, args outputArgs) (string, error) {
	if args.Job == 0 {
		return js.list(), nil
	}
	j, err := js.find(args.Job)
	if err != nil {
		return "", err
	}
	if j.await(ctx, time.Duration(min(args.Wait, int(maxTimeout.Seconds())))*time.Second); ctx.Err() != nil {
		return "", ctx.Err()
	}
	return j.report(), nil
}

type killArgs struct {
	Job int `json:"job"`
}

func (js *jobs) kill(ctx context.Context, args killArgs) (string, error) {
	j, err := js.find(args.Job)
	if err != nil {
		return "", err
	}
	j.stop(errKilled)
	j.await(ctx, windUp)
	return j.report(), nil
}

func (js *jobs) find(id int) (*job, error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	if j := js.byID[id]; j != nil {
		return j, nil
	}
	return nil, fmt.Errorf("there is no job %d; jobs end when Tomo does, and shell_output with no job lists them", id)
}

func (js *jobs) list() string {
	js.mu.Lock()
	defer js.mu.Unlock()
	if len(js.byID) == 0 {
		return "[no jobs]"
	}
	var out strings.Builder
	for _, id := range slices.Sorted(maps.Keys(js.byID)) {
		fmt.Fprintf(&out, "%d %s %q\n", id, excerpt.Start(js.byID[id].status(), 200), excerpt.Start(js.byID[id].script, 100))
	}
	return out.String()
}

func (j *job) await(ctx context.Context, patience time.Duration) {
	select {
	case <-j.done:
	case <-ctx.Done():
	case <-time.After(patience):
	}
}

func (j *job) ended() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

func (j *job) status() string {
	switch {
	case !j.ended():
		return "[running]"
	case j.err != nil:
		return fmt.Sprintf("[%v]", j.err)
	}
	return fmt.Sprintf("[exit code %d]", j.code)
}

// report reads the status first, so that one that says "ended" follows all the output.
func (j *job) report() string {
	status := j.status()
	return j.output.take() + status
}

// result fails a call whose command did not run to its end. An exit code is no failure.
func (j *job) result() (string, error) {
	if j.err == nil {
		return j.report(), nil
	}
	if output := j.output.take(); output != "" {
		return "", fmt.Errorf("%s[%w]", output, j.err)
	}
	return "", j.err
}
