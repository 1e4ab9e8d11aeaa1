// Package interpreter runs a plugin's Go source, in a yaegi interpreter of the
// plugin's own.
package interpreter

import (
	"fmt"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tomo/app/yamlfile"
)

const (
	maxFiles  = 2000
	maxSource = 16 << 20
)

// Source is a plugin's code, read once, so that what the user allows is what runs.
type Source struct {
	dir   string
	files map[string][]byte // by slash-separated path
	pkg   string            // the name of the root package
	// imports holds where each import path is first named.
	imports map[string]token.Position
}

// Read loads the Go files of a plugin's folder, without its tests. Errors call
// the folder dir.
func Read(folder fs.FS, dir string) (*Source, error) {
	s := &Source{dir: dir, files: map[string][]byte{}, imports: map[string]token.Position{}}
	size := 0
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		base := path.Base(name)
		hidden := name != "." && (base[0] == '.' || base[0] == '_' || base == "testdata" || base == "node_modules")
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", dir, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir() || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		if s.files[name], err = yamlfile.ReadText(folder, name, s.path(name)); err != nil {
			return err
		}
		if size += len(s.files[name]); size > maxSource || len(s.files) > maxFiles {
			return fmt.Errorf("%s: a plugin may have %d Go files of %d bytes in all, and this one has more", dir, maxFiles, maxSource)
		}
		return s.readImports(name)
	})
	if err == nil && s.pkg == "" {
		err = fmt.Errorf("%s: there is no Go file in the plugin's folder", dir)
	}
	return s, err
}

func (s *Source) readImports(name string) error {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, s.path(name), s.files[name], parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	if path.Dir(name) == "." {
		s.pkg = file.Name.Name
	}
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		if _, seen := s.imports[importPath]; !seen {
			s.imports[importPath] = positions.Position(spec.Pos())
		}
	}
	return nil
}

func (s *Source) path(name string) string { return filepath.Join(s.dir, filepath.FromSlash(name)) }

// Package is the name of the root package.
func (s *Source) Package() string { return s.pkg }

// Digest writes every file's name and content to a hash.
func (s *Source) Digest(hash io.Writer) {
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		_, _ = fmt.Fprintf(hash, "%q %d\n%s", name, len(s.files[name]), s.files[name]) // a hash never fails
	}
}
