package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestSymbolsAreFresh(t *testing.T) {
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join("..", output))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got, want) {
		t.Error("the interpreter's symbols are stale; run: go generate ./app/...")
	}
}
