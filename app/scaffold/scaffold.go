// Package scaffold writes a new plugin's folder. It imports nothing of Tomo.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"
)

//go:embed files
var templates embed.FS

// Write makes dir, with a working plugin and its test. api is the source of
// pluginapi, a copy of which lets Go's own tools resolve the import.
func Write(dir, id string, api fs.FS) error {
	pkg := strings.ReplaceAll(id, "-", "")
	if !token.IsIdentifier(pkg) || pkg == "main" {
		pkg = "plugin" + pkg
	}
	folder := fstest.MapFS{".tomo/go.mod": {Data: []byte("module tomo\n\ngo 1.26\n")}}
	fill := strings.NewReplacer("PLUGIN_ID", id, "PACKAGE", pkg)
	entries, _ := templates.ReadDir("files")
	for _, entry := range entries {
		text, _ := templates.ReadFile("files/" + entry.Name())
		folder[strings.TrimSuffix(entry.Name(), ".txt")] = &fstest.MapFile{Data: []byte(fill.Replace(string(text)))}
	}
	err := fs.WalkDir(api, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(name, "_test.go") {
			folder[".tomo/"+name] = &fstest.MapFile{}
			folder[".tomo/"+name].Data, err = fs.ReadFile(api, name)
		}
		return err
	})
	if err == nil {
		err = os.Mkdir(dir, 0o755)
	}
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists", filepath.Clean(dir))
	} else if err != nil {
		return err
	}
	return os.CopyFS(dir, folder)
}
