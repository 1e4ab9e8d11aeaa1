package local

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/environ"
	"tomo/plugins/builtin/internal/proctree"
	"tomo/plugins/builtin/internal/tail"
)

const pollEvery = 25 * time.Millisecond

var errStopped = errors.New("the local model was stopped while it was starting")

// A recipe is all that tells one server from another.
type recipe struct {
	model     string
	context   int
	reasoning bool
}

// A server is one run of llama-server.
type server struct {
	recipe  recipe
	name    string
	at      loopback
	tree    *proctree.Tree
	output  tail.Buffer
	stopped atomic.Bool

	// settled is closed when the server is healthy or has failed, and these then say which.
	settled  chan struct{}
	endpoint pluginapi.Endpoint
	err      error
}

func startServer(program, file string, r recipe) (*server, error) {
	port, err := freePort()
	if err != nil {
		return nil, fmt.Errorf("there is no port for llama-server: %w", err)
	}
	s := &server{recipe: r, name: filepath.Base(file), at: loopback{port, rand.Text()}, settled: make(chan struct{})}
	cmd := exec.Command(program, "--model", file, "--host", "127.0.0.1", "--port", strconv.Itoa(port),
		"--ctx-size", strconv.Itoa(r.context), "--parallel", "1", "--jinja", "--no-webui")
	// Other users can read a command line, so the key is a variable. So are the newer options,
	// which an old llama-server would refuse as flags. Its own cache may grow to 8 GiB.
	cmd.Env = append(environ.Only(inherited), "LLAMA_API_KEY="+s.at.key, "LLAMA_ARG_CACHE_RAM=1024")
	if !r.reasoning {
		cmd.Env = append(cmd.Env, "LLAMA_ARG_REASONING=off")
	}
	// It loads libraries from its working folder, which therefore must not be the user's.
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = filepath.Dir(program), &s.output, &s.output, 200*time.Millisecond
	if s.tree, err = proctree.Start(cmd); err != nil {
		return nil, fmt.Errorf("llama-server cannot be run: %w", err)
	}
	return s, nil
}

func freePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

// inherited names the variables that lead to libraries and graphics cards. The rest may
// hold keys, or options with which llama-server would serve files and run tools.
const inherited = "PATH HOME LANG TMPDIR TEMP TMP SYSTEMROOT WINDIR USERPROFILE LOCALAPPDATA XDG_* " +
	"LD_LIBRARY_PATH DYLD_LIBRARY_PATH GGML_* OMP_* CUDA_* HIP_* HSA_* ROCR_* VK_* ONEAPI_* LLAMA_ARG_N_GPU_LAYERS LLAMA_ARG_THREADS"

// awaitHealth settles the server. One that fails is gone by then.
func (s *server) awaitHealth(patience time.Duration) {
	defer close(s.settled)
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for {
		if window, err := s.check(ctx); err == nil {
			s.endpoint = pluginapi.Endpoint{Provider: protocol, BaseURL: s.at.url("/v1"), APIKey: s.at.key, Model: s.name, Window: window}
			return
		}
		select {
		case <-time.After(pollEvery):
		case <-s.tree.Exited():
			s.err = s.awaitEnd()
			return
		case <-ctx.Done():
			s.stop()
			s.err = fmt.Errorf("llama-server has not loaded %s in %v%s", s.name, patience, s.lastWords())
			return
		}
	}
}

// check returns the window of a healthy server, which is less than was asked for if the
// model was trained on less.
func (s *server) check(ctx context.Context) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, answerWait)
	defer cancel()
	if err := s.at.get(ctx, "/health", &struct{}{}); err != nil {
		return 0, err
	}
	return s.at.llamaWindow(ctx)
}

// awaitEnd says why the program has ended, and ends whatever it has left running.
func (s *server) awaitEnd() error {
	how := s.tree.Wait()
	if s.tree.Kill(); s.stopped.Load() {
		return errStopped
	} else if how == nil {
		how = errors.New("exit status 0")
	}
	return fmt.Errorf("llama-server could not run %s (%w)%s", s.name, how, s.lastWords())
}

func (s *server) alive() bool {
	select {
	case <-s.tree.Exited():
		return false
	default:
		return true
	}
}

// stop does not ask first: the server has nothing to save, and would finish its reply.
func (s *server) stop() {
	s.stopped.Store(true)
	s.tree.Kill()
	<-s.tree.Exited()
}

// lastWords is a sentence with the end of the output, if there is any.
func (s *server) lastWords() string {
	const most = 8
	lines := strings.Split(strings.TrimSpace(strings.ToValidUTF8(s.output.Last(1500), "")), "\n")
	if lines[0] == "" {
		return ""
	}
	return ". Its last output:\n" + strings.Join(lines[max(0, len(lines)-most):], "\n")
}
