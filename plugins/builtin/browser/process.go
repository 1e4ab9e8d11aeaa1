package browser

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"tomo/plugins/builtin/internal/excerpt"
	"tomo/plugins/builtin/internal/tail"
)

// A process is the browser's program. It opens no debugging port, and ends by itself when
// its pipes close, as they do however Tomo ends.
type process struct {
	cmd               *exec.Cmd
	commands, replies *os.File
	complaints        tail.Buffer
	exited            chan struct{}
}

func startProcess(cmd *exec.Cmd) (*process, error) {
	reads, commands, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer reads.Close()
	replies, writes, err := os.Pipe()
	if err != nil {
		commands.Close()
		return nil, err
	}
	defer writes.Close()
	p := &process{cmd: cmd, commands: commands, replies: replies, exited: make(chan struct{})}
	cmd.Stderr, cmd.WaitDelay = &p.complaints, 200*time.Millisecond
	if err := startWithPipes(cmd, reads, writes); err != nil {
		commands.Close()
		replies.Close()
		return nil, err
	}
	go func() {
		_ = cmd.Wait() // its state tells
		close(p.exited)
	}()
	return p, nil
}

// stop gives the browser a moment to save its cookies, within the two seconds of a shutdown.
func (p *process) stop() {
	p.commands.Close()
	select {
	case <-p.exited:
	case <-time.After(1500 * time.Millisecond):
	}
	killAll(p.cmd.Process)
	<-p.exited
	p.replies.Close()
}

// lastWords says how a process that has been stopped ended.
func (p *process) lastWords() string {
	return strings.TrimSuffix(fmt.Sprintf("%v: %s", p.cmd.ProcessState, excerpt.Words(p.complaints.Last(600))), ": ")
}
