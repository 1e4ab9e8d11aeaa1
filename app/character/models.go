package character

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
)

// isModel reports whether a voice's option names a trained model. Those are Python
// pickles, which run code on the server that loads them.
func isModel(option string) bool { return strings.HasSuffix(strings.ToLower(option), "_model") }

// Models lists the files of the voice's trained models.
func (v Voice) Models() (files []string) {
	for _, option := range slices.Sorted(maps.Keys(v.Options)) {
		if name := v.Options.Text(option); isModel(option) && name != "" {
			files = append(files, CleanPath(name))
		}
	}
	return files
}

// WithoutModels returns the voice as one with only its recordings and its other options.
func (v Voice) WithoutModels() Voice {
	v.Options = maps.Clone(v.Options)
	maps.DeleteFunc(v.Options, func(option string, _ any) bool { return isModel(option) })
	return v
}

// Fingerprints tell one set of models from any other. They read each file only once, as
// those are large. The zero value is ready for use.
type Fingerprints struct {
	mu   sync.Mutex
	sums map[version][]byte
}

// A version is a file as it is at one time.
type version struct {
	dir, name string
	size      int64
	written   time.Time
}

// Of returns the fingerprint of a character's models.
func (f *Fingerprints) Of(c Character) (string, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.sums == nil {
		f.sums = map[version][]byte{}
	}
	all := sha256.New()
	for _, name := range c.Voice.Models() {
		info, err := fs.Stat(c.Files, name)
		if err != nil || !info.Mode().IsRegular() {
			return "", fmt.Errorf("there is no file %q in the character's folder", name)
		}
		v := version{c.Dir, name, info.Size(), info.ModTime()}
		if f.sums[v] == nil {
			if f.sums[v], err = checksum(c.Files, name); err != nil {
				return "", err
			}
		}
		all.Write(f.sums[v])
	}
	return fmt.Sprintf("%x", all.Sum(nil)), nil
}

func checksum(files fs.FS, name string) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return nil, err
	}
	return sum.Sum(nil), nil
}
