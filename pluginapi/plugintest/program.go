package plugintest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"tomo/pluginapi/plugintest/wire"
)

// A program is the child process that hosts a test.
type program struct {
	cmd       *exec.Cmd
	requests  io.WriteCloser
	responses *json.Decoder
	stderr    strings.Builder
}

func hostCommand() *exec.Cmd {
	named := os.Getenv("TOMO_PROGRAM")
	_, file, _, _ := runtime.Caller(0)
	checkout := filepath.Join(filepath.Dir(file), "..", "..")
	if _, err := os.Stat(filepath.Join(checkout, "FyneApp.toml")); named == "" && err == nil {
		cmd := exec.Command("go", "run", ".", wire.Command)
		cmd.Dir, cmd.Env = checkout, append(os.Environ(), "CGO_ENABLED=0")
		return cmd
	}
	return exec.Command(cmp.Or(named, "tomo"), wire.Command)
}

func startProgram() (p *program, err error) {
	p = &program{cmd: hostCommand()}
	p.cmd.Stderr = &p.stderr
	if p.requests, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	responses, err := p.cmd.StdoutPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("Tomo did not start; put it on the PATH, or name it in TOMO_PROGRAM: %w", err)
	}
	p.responses = json.NewDecoder(responses)
	return p, nil
}

func (p *program) exchange(request wire.Request) (response wire.Response, err error) {
	line, err := json.Marshal(request)
	if err != nil {
		return response, err
	}
	if _, err = p.requests.Write(append(line, '\n')); err == nil {
		err = p.responses.Decode(&response)
	}
	if err != nil {
		p.stop()
		return response, fmt.Errorf("Tomo has exited: %w\n%s", err, p.stderr.String())
	}
	return response, nil
}

// stop closes the program's input, on which it shuts down.
func (p *program) stop() {
	_ = p.requests.Close()
	_ = p.cmd.Wait()
}
