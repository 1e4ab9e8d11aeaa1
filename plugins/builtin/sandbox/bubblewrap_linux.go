package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"strings"

	"golang.org/x/sys/unix"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/realpath"
)

func confined(host pluginapi.PluginContext) []pluginapi.SandboxProvider {
	return []pluginapi.SandboxProvider{{
		Name:  "bubblewrap",
		Title: "Bubblewrap: only the chosen folders",
		Exec: func(ctx context.Context, p pluginapi.Program, output io.Writer) (int, error) {
			return bubblewrap(ctx, p, host.Config().Bool("network"), output)
		},
	}}
}

func bubblewrap(ctx context.Context, p pluginapi.Program, network bool, output io.Writer) (int, error) {
	p, err := complete(p)
	if err != nil {
		return 0, err
	}
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return 0, errors.New("the bubblewrap sandbox cannot start: bwrap is not installed; install the package bubblewrap, or choose another sandbox")
	}
	view, err := layOut(p, network)
	if err == nil && view.at(realpath.Of(bwrap)).access == writable {
		err = fmt.Errorf("%s is inside a chosen folder, where a program could replace it", bwrap)
	}
	if err != nil {
		return 0, fmt.Errorf("the bubblewrap sandbox cannot start: %w", err)
	}

	// The options go in a file, because any user can read a command line.
	options, err := memoryFile(strings.Join(append(isolation(p, network), view.options()...), "\x00") + "\x00")
	if err != nil {
		return 0, err
	}
	defer options.Close()
	status, err := memoryFile("")
	if err != nil {
		return 0, err
	}
	defer status.Close()

	cmd := exec.Command(bwrap, append([]string{"--args", "3", "--json-status-fd", "4", "--"}, p.Args...)...)
	// bwrap starts outside the sandbox, where a variable such as LD_PRELOAD must not act.
	cmd.Env, cmd.ExtraFiles = []string{}, []*os.File{options, status}
	// Nor may a file that Tomo itself was handed open pass into the sandbox.
	_ = unix.CloseRange(3, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC)
	var complaint opening
	code, err := run(ctx, cmd, p.Stdin, io.MultiWriter(&complaint, output))
	if err != nil {
		return 0, err
	}
	// bwrap exits with 1 when it fails, as a program may, but reports an exit code here
	// only for a program that it did start.
	if report, _ := io.ReadAll(io.NewSectionReader(status, 0, 1<<16)); !bytes.Contains(report, []byte(`"exit-code"`)) {
		return 0, fmt.Errorf("the bubblewrap sandbox cannot run %s: %s", p.Args[0], complaint.explain(code))
	}
	return code, nil
}

// isolation returns bwrap's options for all but files.
func isolation(p pluginapi.Program, network bool) []string {
	// Root would keep the capability to unmount what hides a folder.
	options := []string{"--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session", "--chdir", realpath.Of(cmp.Or(p.Dir, "/tmp"))}
	if network {
		options = append(options, "--share-net")
	}
	for _, pair := range p.Env {
		if name, value, ok := strings.Cut(pair, "="); ok && name != "" {
			options = append(options, "--setenv", name, value)
		}
	}
	return append(options, "--unsetenv", "TMPDIR")
}

func memoryFile(content string) (*os.File, error) {
	fd, err := unix.MemfdCreate("bwrap", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("the bubblewrap sandbox cannot start: memfd_create: %w", err)
	}
	f := os.NewFile(uintptr(fd), "bwrap")
	if _, err := f.WriteAt([]byte(content), 0); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// An opening keeps the start of the output, which is bwrap's own if it fails.
type opening []byte

func (o *opening) Write(p []byte) (int, error) {
	*o = append(*o, p[:min(len(p), 1000-len(*o))]...)
	return len(p), nil
}

func (o opening) explain(code int) string {
	text := strings.TrimSpace(string(o))
	switch {
	case !strings.HasPrefix(text, "bwrap:"):
		return strings.TrimSpace(fmt.Sprintf("bwrap ended with status %d. %s", code, text))
	case strings.Contains(text, "namespace"), strings.Contains(text, "uid map"), strings.Contains(text, "RTM_NEWADDR"):
		return text + " (this system must allow bwrap to make user namespaces)"
	}
	return text
}
