package mcp

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"tomo/plugins/builtin/internal/environ"
)

// inherited names all the variables of Tomo's that a server sees. The rest may hold keys.
const inherited = "PATH HOME USER LOGNAME SHELL TERM TMPDIR TZ LANG LC_ALL LC_CTYPE " +
	"PATHEXT COMSPEC SYSTEMROOT SYSTEMDRIVE WINDIR TEMP TMP USERNAME USERPROFILE HOMEDRIVE HOMEPATH " +
	"APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86) PROCESSOR_ARCHITECTURE"

// findProgram returns the path of a server's program, and its environment. An app that is
// started from the desktop lacks the PATH of the user's shell, so that is searched next.
func findProgram(ctx context.Context, c config) (path string, env []string, err error) {
	search := cmp.Or(c.Env["PATH"], c.Env["Path"], os.Getenv("PATH"))
	if filepath.Base(c.Command) != c.Command {
		if path = c.Command; !filepath.IsAbs(path) {
			path = filepath.Join(c.Cwd, path)
		}
		if path, err = exec.LookPath(path); err != nil {
			return "", nil, fmt.Errorf("its program %s is missing or cannot be run", c.Command)
		}
		// A script such as npx looks for its interpreter, which lies beside it.
		search = joinPaths(search, filepath.Dir(path))
	} else if path = environ.Find(search, c.Command); path == "" {
		search = joinPaths(shellPath(ctx), search)
		if path = environ.Find(search, c.Command); path == "" {
			return "", nil, fmt.Errorf(`the program %s was not found; install %s, or give its full path as "command"`, c.Command, comesWith(c.Command))
		}
	}
	env = environ.Only(inherited)
	for name, value := range c.Env {
		env = append(env, name+"="+value)
	}
	return path, append(env, "PATH="+search), nil
}

func joinPaths(first, second string) string {
	separator := string(filepath.ListSeparator)
	return strings.Trim(first+separator+second, separator)
}

func comesWith(program string) string {
	return cmp.Or(map[string]string{"npx": "Node.js", "npm": "Node.js", "node": "Node.js", "uvx": "uv", "bunx": "Bun"}[program], "it")
}
