package systemvoice

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"tomo/plugins/builtin/internal/environ"
)

// inherited names all the variables that an engine sees. The rest of the
// environment may hold API keys.
const inherited = "PATH HOME TMPDIR LANG LC_ALL LC_CTYPE LD_LIBRARY_PATH ESPEAK_DATA_PATH " +
	"SYSTEMROOT SYSTEMDRIVE WINDIR TEMP TMP USERPROFILE APPDATA LOCALAPPDATA PROGRAMFILES COMMONPROGRAMFILES"

// A program is the command behind an engine.
type program struct {
	name   string
	remedy string // what to do if it is missing
}

// run gives the program input, and returns its output.
func (p program) run(ctx context.Context, input string, args ...string) ([]byte, error) {
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, p.name, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &complaint
	cmd.Env = environ.Only(inherited)
	cmd.WaitDelay = time.Second
	hideConsole(cmd)

	output, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("%s is missing; %s", p.name, p.remedy)
	case err != nil:
		return nil, fmt.Errorf("%s: %w: %s", p.name, err, strings.TrimSpace(complaint.String()))
	}
	return output, nil
}
