package interpreter

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/traefik/yaegi/interp"
	"github.com/traefik/yaegi/stdlib"
	"github.com/traefik/yaegi/stdlib/unrestricted"

	"tomo/app/interpreter/symbols"
	"tomo/pluginapi"
)

// yaegi can stop code only while an evaluation is in progress, so this main
// function stays parked in Serve for the plugin's whole life.
const mainSource = `package main

import (
	host "tomo/host"
	plugin %q
)

func main() { host.Serve(plugin.%s) }
`

// A Machine is one plugin's interpreter.
type Machine struct {
	source *Source
	root   string // the import path of the root package
	output io.Writer
	life   context.Context
	stop   context.CancelFunc

	mu    sync.Mutex
	frame string // where the latest panic began
}

// New returns a machine that has run nothing. What the plugin prints goes to
// output.
func New(source *Source, id string, output io.Writer) *Machine {
	m := &Machine{source: source, root: "tomo/plugins/" + id, output: output}
	m.life, m.stop = context.WithCancel(context.Background())
	return m
}

// Load compiles the source, initialises its packages and returns the named
// function of the root package.
func (m *Machine) Load(entry string) (pluginapi.InitFunc, error) {
	files := fstest.MapFS{}
	for name, data := range m.source.files {
		files[path.Join("src", m.root, name)] = &fstest.MapFile{Data: data}
	}
	yaegi := interp.New(interp.Options{
		GoPath: ".", SourcecodeFilesystem: files, Env: os.Environ(),
		Stdin: strings.NewReader(""), Stdout: m.output, Stderr: traceWriter{m},
	})
	served := make(chan any, 1)
	exports := m.source.exports()
	exports["tomo/host/host"] = map[string]reflect.Value{"Serve": reflect.ValueOf(func(entry any) {
		served <- entry
		<-m.life.Done()
	})}
	if err := yaegi.Use(exports); err != nil {
		return nil, err
	}
	ended := make(chan error, 1)
	go func() {
		_, err := yaegi.EvalWithContext(m.life, fmt.Sprintf(mainSource, m.root, entry))
		ended <- err
	}()

	select {
	case value := <-served:
		if start, ok := value.(pluginapi.InitFunc); ok {
			return start, nil
		}
		return nil, fmt.Errorf("%w: %s must be a func(*pluginapi.Registry, pluginapi.PluginContext) error", ErrEntry, entry)
	case err := <-ended:
		return nil, m.explainLoad(entry, err)
	}
}

// ErrEntry reports that the source has no entry point of the right type.
var ErrEntry = errors.New("the entry is wrong")

var importChain = regexp.MustCompile(`^(\S*\d+:\d+: import "[^"]*" error: )+`)

func (m *Machine) explainLoad(entry string, err error) error {
	if p := (interp.Panic{}); errors.As(err, &p) {
		return m.Explain(p.Value)
	}
	text := fmt.Sprint(err)
	if strings.Contains(text, "has no symbol "+entry) || strings.Contains(text, "undefined selector: "+m.root+"."+entry) {
		return fmt.Errorf("%w: package %s has no function %s", ErrEntry, m.source.pkg, entry)
	}
	return errors.New(m.locate(importChain.ReplaceAllString(text, "")))
}

// Explain words a panic that came out of the plugin.
func (m *Machine) Explain(recovered any) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	frame := m.frame
	m.frame = ""
	return fmt.Errorf("%spanic: %v", frame, recovered)
}

// Stop ends the plugin's running code, and makes any later call return at once.
func (m *Machine) Stop() { m.stop() }

func (m *Machine) locate(text string) string {
	return strings.ReplaceAll(text, "src/"+m.root+"/", m.source.dir+string(os.PathSeparator))
}

// A traceWriter picks out the lines that yaegi prints as a panic unwinds.
type traceWriter struct{ m *Machine }

func (w traceWriter) Write(line []byte) (int, error) {
	position, _, found := strings.Cut(string(line), "panic: ")
	if !found || !strings.HasPrefix(position, "src/") {
		return w.m.output.Write(line)
	}
	w.m.mu.Lock()
	defer w.m.mu.Unlock()
	if w.m.frame == "" {
		w.m.frame = w.m.locate(position)
	}
	return len(line), nil
}

// exports returns the compiled packages that the source imports, and no others.
func (s *Source) exports() interp.Exports {
	exports := interp.Exports{".": stdlib.Symbols["."], "fmt/fmt": stdlib.Symbols["fmt/fmt"]}
	for _, table := range []interp.Exports{stdlib.Symbols, symbols.Symbols, {"os/exec/exec": unrestricted.Symbols["os/exec/exec"]}} {
		for key, values := range table {
			if _, imported := s.imports[path.Dir(key)]; imported {
				exports[key] = values
			}
		}
	}
	return exports
}
