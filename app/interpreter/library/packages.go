// Package library is the compiled packages that plugins may import: their types for
// the checker, and their values for the running code. Both are generated.
package library

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/tools/go/gcexportdata"

	"tomo/app/interpreter/bridge"
)

//go:generate go run ./generate

//go:embed exports.zip
var exports []byte

// A Library reads each package when it is first needed. It is a bridge.Library and a
// types.Importer, and is safe to share.
type Library struct {
	mu       sync.Mutex
	tables   map[string]table
	archive  *zip.Reader
	read     map[string]*types.Package // also those that others only refer to
	imported map[string]*types.Package
}

// A table is one package's compiled symbols.
type table struct {
	values   map[string]any // functions, and pointers to variables
	types    map[string]any // nil pointers to them
	wrappers map[string]func(bridge.Box) any
}

// New returns a Library that has read nothing.
func New() *Library {
	archive, _ := zip.NewReader(bytes.NewReader(exports), int64(len(exports))) // a test reads all of it
	return &Library{archive: archive, tables: map[string]table{}, read: map[string]*types.Package{}, imported: map[string]*types.Package{}}
}

// Paths lists the packages.
func (l *Library) Paths() (paths []string) {
	for _, file := range l.archive.File {
		paths = append(paths, strings.TrimSuffix(file.Name, ".x"))
	}
	return paths
}

// Import returns a package's types. It adds to those that it has returned before, so
// no check may be running meanwhile.
func (l *Library) Import(path string) (*types.Package, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if pkg := l.imported[path]; pkg != nil {
		return pkg, nil
	}
	file, err := l.archive.Open(path + ".x")
	if err != nil {
		return nil, fmt.Errorf("package %s is not available to plugins", path)
	}
	defer file.Close()
	pkg, err := gcexportdata.Read(file, token.NewFileSet(), l.read, path)
	if err != nil {
		return nil, err
	}
	l.imported[path] = forThisSystem(pkg)
	return l.imported[path], nil
}

// Forget lets go of the types that Import has read. No check may be running.
func (l *Library) Forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	clear(l.read)
	clear(l.imported)
}

// forThisSystem replaces the constants that were generated on another.
func forThisSystem(pkg *types.Package) *types.Package {
	here := map[string]map[string]any{
		"runtime":       {"GOOS": runtime.GOOS, "GOARCH": runtime.GOARCH},
		"path/filepath": {"Separator": int64(filepath.Separator), "ListSeparator": int64(filepath.ListSeparator)},
		"strconv":       {"IntSize": int64(strconv.IntSize)},
		"os": {
			"DevNull": os.DevNull, "PathSeparator": int64(os.PathSeparator), "PathListSeparator": int64(os.PathListSeparator),
			"O_APPEND": int64(os.O_APPEND), "O_CREATE": int64(os.O_CREATE), "O_EXCL": int64(os.O_EXCL), "O_SYNC": int64(os.O_SYNC), "O_TRUNC": int64(os.O_TRUNC),
		},
	}[pkg.Path()]
	if here == nil {
		return pkg
	}
	local := types.NewPackage(pkg.Path(), pkg.Name())
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if value, differs := here[name]; differs {
			object = types.NewConst(token.NoPos, local, name, object.Type(), constant.Make(value))
		}
		local.Scope().Insert(object)
	}
	local.MarkComplete()
	return local
}

func (l *Library) table(qualified string) (t table, name string) {
	dot := strings.LastIndex(qualified, ".")
	path := qualified[:dot]
	l.mu.Lock()
	defer l.mu.Unlock()
	t, ok := l.tables[path]
	if !ok {
		t = compiled(path)
		l.tables[path] = t
	}
	return t, qualified[dot+1:]
}

// Value returns a function, or a pointer to a variable.
func (l *Library) Value(qualified string) reflect.Value {
	t, name := l.table(qualified)
	return reflect.ValueOf(t.values[name])
}

// Type returns a named type.
func (l *Library) Type(qualified string) reflect.Type {
	if t, name := l.table(qualified); t.types[name] != nil {
		return reflect.TypeOf(t.types[name]).Elem()
	}
	return nil
}

// Wrapper returns what makes a box implement an interface.
func (l *Library) Wrapper(qualified string) func(bridge.Box) any {
	t, name := l.table(qualified)
	return t.wrappers[name]
}
