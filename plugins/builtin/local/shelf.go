package local

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"tomo/plugins/builtin/internal/realpath"
)

const (
	programName = "llama-server"

	buildDir   = "llama.cpp"
	modelsDir  = "models"
	partialDir = "partial"
)

// A shelf is the plugin's data folder, which other processes of Tomo share. Only what is
// whole and checked lies outside partialDir.
type shelf struct {
	dir  func() string // which makes the folder, and so is not called at the start
	free func(dir string) (uint64, error)
}

func (s shelf) path(parts ...string) string { return filepath.Join(s.dir(), filepath.Join(parts...)) }

// partial names a download by its checksum, so that only the same bytes are ever resumed.
func (s shelf) partial(a asset) string { return s.path(partialDir, a.sha256) }

// program returns the path of llama-server, or "".
func (s shelf) program() string {
	if path, err := exec.LookPath(programName); err == nil {
		return path
	}
	return programIn(s.path(buildDir))
}

// programIn searches an unpacked build, whose layout differs by system and by release.
func programIn(dir string) string {
	for _, folders := range []string{"", "*/", "*/*/"} {
		names, _ := fs.Glob(os.DirFS(dir), folders+programName+programSuffix) // the pattern is valid
		if len(names) > 0 {
			return filepath.Join(dir, names[0])
		}
	}
	return ""
}

// models lists those that have been downloaded.
func (s shelf) models() (names []string) {
	entries, _ := os.ReadDir(s.path(modelsDir)) // there is no folder before the first
	for _, e := range entries {
		if isGGUFName(e.Name()) {
			names = append(names, e.Name())
		}
	}
	return names
}

func isGGUFName(name string) bool { return strings.EqualFold(filepath.Ext(name), ".gguf") }

// locate finds the files that a launch needs. A model is the name of a download, or a path.
func (s shelf) locate(model string) (program, file string, err error) {
	const advice = "set one up on the Model page, or with: tomo model local setup"
	if model == "" {
		names := s.models()
		if len(names) == 0 {
			return "", "", errors.New("no local model has been downloaded; " + advice)
		}
		model = names[0]
	}
	if filepath.Base(model) == model {
		model = s.path(modelsDir, model)
	}
	if file, err = checkGGUF(model); errors.Is(err, fs.ErrNotExist) {
		return "", "", fmt.Errorf("the model %s is missing; %s", model, advice)
	} else if err != nil {
		return "", "", err
	}
	if program = s.program(); program == "" {
		return "", "", errors.New("llama-server is neither on the PATH nor downloaded; " + advice)
	}
	return program, file, nil
}

// checkGGUF returns the full path of a model, as a person types or pastes it.
func checkGGUF(path string) (string, error) {
	path, err := filepath.Abs(realpath.Expand(strings.Trim(path, " \t\r\n\"'")))
	if err != nil {
		return "", err
	}
	// Opening a named pipe would wait for ever.
	if info, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("%s cannot be read: %w", path, errors.Unwrap(err))
	} else if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a file; name the model's .gguf file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if magic, _ := io.ReadAll(io.LimitReader(file, 4)); string(magic) != "GGUF" {
		return "", fmt.Errorf("%s is not a model in the GGUF format", path)
	}
	return path, nil
}

// lock keeps two processes from writing to the shelf at once.
func (s shelf) lock() (io.Closer, error) {
	lock := flock.New(s.path("lock"))
	if got, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !got {
		return nil, errors.New("another window or terminal of Tomo is downloading a model; wait for it, or cancel it there")
	}
	return lock, nil
}

// clear deletes all that has been downloaded.
func (s shelf) clear() error {
	lock, err := s.lock()
	if err != nil {
		return err
	}
	defer lock.Close()
	return errors.Join(os.RemoveAll(s.path(buildDir)), os.RemoveAll(s.path(modelsDir)), os.RemoveAll(s.path(partialDir)))
}
