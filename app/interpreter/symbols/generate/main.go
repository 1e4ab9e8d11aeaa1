// Command generate writes the interpreter's symbols for pluginapi.
package main

import (
	"bytes"
	"log"
	"os"

	"github.com/traefik/yaegi/extract"
)

const output = "pluginapi.go"

func main() {
	source, err := generate()
	if err == nil {
		err = os.WriteFile(output, source, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate() ([]byte, error) {
	var source bytes.Buffer
	extractor := extract.Extractor{Dest: "symbols"}
	_, err := extractor.Extract("tomo/pluginapi", "", &source)
	return source.Bytes(), err
}
