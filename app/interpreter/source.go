// Package interpreter runs a plugin's Go source: it checks it as the compiler would,
// lowers it to what yaegi gets right, and runs that in an interpreter of its own.
package interpreter

import (
	"bytes"
	"fmt"
	"go/build"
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

	"golang.org/x/mod/modfile"

	"tomo/app/yamlfile"
)

const (
	maxFiles  = 2000
	maxSource = 16 << 20
)

// Source is a plugin's code, read once, so that what the user allows is what runs.
type Source struct {
	dir    string
	files  map[string][]byte // by slash-separated path
	top    []string          // the names in the folder itself
	module string            // the name in its go.mod, if it has one
	pkg    string            // the name of the root package
	// external marks the test files of a package of their own.
	external map[string]bool
	// imports holds where each import path is first named.
	imports map[string]token.Position
}

// Read loads the Go files of a plugin's folder, without its tests. Errors call
// the folder dir.
func Read(folder fs.FS, dir string) (*Source, error) { return read(folder, dir, false) }

func read(folder fs.FS, dir string, tests bool) (*Source, error) {
	s := &Source{dir: dir, files: map[string][]byte{}, external: map[string]bool{}, imports: map[string]token.Position{}}
	size := 0
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		base := path.Base(name)
		hidden := name != "." && (base[0] == '.' || base[0] == '_' || base == "testdata" || base == "node_modules")
		if !strings.Contains(name, "/") {
			s.top = append(s.top, name)
		}
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", dir, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case name == "go.mod":
			text, err := yamlfile.ReadText(folder, name, s.path(name))
			s.module = modfile.ModulePath(text)
			return err
		case !hidden && path.Ext(name) == ".s" && path.Dir(name) == ".":
			return fmt.Errorf("%s: a plugin cannot use assembly; write the function in Go", s.path(name))
		case hidden || entry.IsDir() || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") && (!tests || strings.HasPrefix(name, "vendor/")):
			return nil
		}
		if s.files[name], err = yamlfile.ReadText(folder, name, s.path(name)); err != nil {
			return err
		}
		if size += len(s.files[name]); size > maxSource || len(s.files) > maxFiles {
			return fmt.Errorf("%s: a plugin may have %d Go files of %d bytes in all, and this one has more", dir, maxFiles, maxSource)
		}
		if !s.builds(name) {
			delete(s.files, name)
			return nil
		}
		return s.readImports(name)
	})
	if err == nil && s.pkg == "" {
		err = fmt.Errorf("%s: there is no Go file in the plugin's folder", dir)
	}
	return s, err
}

// builds applies a file's build constraints, and those in its name.
func (s *Source) builds(name string) bool {
	if !strings.Contains(name, "_") && !bytes.Contains(s.files[name], []byte("build ")) {
		return true
	}
	system := build.Default
	system.CgoEnabled, system.JoinPath = false, path.Join
	system.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(s.files[name])), nil }
	match, err := system.MatchFile(path.Dir(name), path.Base(name))
	return match || err != nil // the parser words the error better
}

// filesIn lists the files of one folder.
func (s *Source) filesIn(dir string) []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(s.files)), func(name string) bool { return path.Dir(name) != dir })
}

func (s *Source) readImports(name string) error {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, s.path(name), s.files[name], parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	if s.external[name] = strings.HasSuffix(name, "_test.go") && strings.HasSuffix(file.Name.Name, "_test"); path.Dir(name) == "." && !s.external[name] {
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

// Has reports whether the folder itself has a file of that name.
func (s *Source) Has(name string) bool { return slices.Contains(s.top, name) }

// Package is the name of the root package.
func (s *Source) Package() string { return s.pkg }

// Digest writes every file's name and content to a hash.
func (s *Source) Digest(hash io.Writer) {
	_, _ = io.WriteString(hash, s.module)
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		_, _ = fmt.Fprintf(hash, "%q %d\n%s", name, len(s.files[name]), s.files[name]) // a hash never fails
	}
}
