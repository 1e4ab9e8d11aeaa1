package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"os"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/go/gcexportdata"
)

func TestGeneratedFilesAreFresh(t *testing.T) {
	if !strings.HasPrefix(runtime.Version(), "go1.26") {
		t.Skip("the library is that of Go 1.26")
	}
	symbols, exports, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile("../symbols.go"); !bytes.Equal(got, symbols) {
		t.Error("the interpreter's symbols are stale; run: make generate")
	}
	// The standard library's unexported parts change from one patch release to the next.
	got, _ := os.ReadFile("../exports.zip")
	if !maps.Equal(ours(t, got), ours(t, exports)) {
		t.Error("the checker's export data is stale; run: make generate")
	}
}

func ours(t *testing.T, archive []byte) map[string]string {
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	declared := map[string]string{}
	for _, file := range files.File {
		if path := strings.TrimSuffix(file.Name, ".x"); strings.HasPrefix(path, "tomo/") {
			data, _ := file.Open()
			pkg, err := gcexportdata.Read(data, token.NewFileSet(), map[string]*types.Package{}, path)
			if err != nil {
				t.Fatal(err)
			}
			var text strings.Builder
			for _, name := range pkg.Scope().Names() {
				object := pkg.Scope().Lookup(name)
				fmt.Fprintln(&text, object, types.NewMethodSet(types.NewPointer(object.Type())))
				if c, ok := object.(*types.Const); ok {
					fmt.Fprintln(&text, c.Val())
				}
			}
			declared[path] = text.String()
		}
	}
	return declared
}
