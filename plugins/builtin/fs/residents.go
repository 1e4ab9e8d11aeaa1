package fs

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/excerpt"
)

const maxInstructions = 32_000

func folderList(task pluginapi.Task) (string, error) {
	if len(task.Workspace.Folders) == 0 {
		return "", nil
	}
	return "You may work in these folders. Relative paths start from the first.\n- " + strings.Join(task.Workspace.Folders, "\n- "), nil
}

// instructions reports a fault as text, since after an error the host keeps the
// last text, which may be another folder's.
func instructions(task pluginapi.Task) (string, error) {
	if len(task.Workspace.Folders) == 0 {
		return "", nil
	}
	for _, name := range []string{"AGENTS.md", "CLAUDE.md"} {
		text, err := readInstructions(task.Workspace, name)
		switch {
		case errors.Is(err, fs.ErrNotExist), err == nil && text == "":
			continue
		case err != nil:
			return fmt.Sprintf("The workspace's %s cannot be read: %v", name, err), nil
		case len(text) > maxInstructions:
			text = excerpt.Start(text, maxInstructions) + "\n[cut; read_file has the rest]"
		}
		return fmt.Sprintf("Instructions for work in the first folder, from its %s:\n\n%s", name, legible(withLF(text))), nil
	}
	return "", nil
}

func readInstructions(bounds pluginapi.Workspace, name string) (string, error) {
	p, err := locateIn(bounds, name)
	if err != nil {
		return "", err
	}
	f, _, err := p.open()
	if err != nil {
		return "", err
	}
	defer f.Close()
	r, err := textOf(f)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(r, 2*maxInstructions))
	return strings.TrimSpace(string(text)), err
}
