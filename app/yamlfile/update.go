package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
	"go.yaml.in/yaml/v3"
)

// Load decodes the file at path over v. A missing file changes nothing.
func Load(path string, v any) error {
	_, err := LoadDocument(path, v)
	return err
}

// LoadDocument is Load for a caller that has faults of its own to place.
func LoadDocument(path string, v any) (Document, error) {
	d, err := Read(os.DirFS(filepath.Dir(path)), filepath.Base(path), path)
	if errors.Is(err, fs.ErrNotExist) {
		d, err = Parse(path, nil)
	}
	if err != nil {
		return d, err
	}
	return d, d.Decode(v)
}

// Update loads the file at path over v, calls change, and saves v. It locks out
// other processes meanwhile, replaces the file atomically and keeps its comments.
// A file that cannot be read is left as it is. A new file is owner-only.
func Update(path string, v any, change func() error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, ".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()

	d, err := LoadDocument(path, v)
	if err != nil {
		return fmt.Errorf("nothing was saved, because the file cannot be read: %w", err)
	}
	if err := change(); err != nil {
		return err
	}
	data, err := d.encode(v)
	if err != nil {
		return fmt.Errorf("nothing was saved: %w", err)
	}
	// People link their settings to a folder that they keep under version control.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return atomic.WriteFile(path, bytes.NewReader(data))
}

// encode returns v as YAML, with the document's comments.
func (d Document) encode(v any) ([]byte, error) {
	var root yaml.Node
	if err := root.Encode(v); err != nil {
		return nil, err
	}
	inherit(&root, d.root)
	d.file.Content[0] = &root

	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(d.file), encoder.Close()); err != nil {
		return nil, err
	}
	// What is written must be readable again.
	if out.Len() > MaxSize {
		return nil, fmt.Errorf("%s would be larger than the limit of %d bytes", d.Path, MaxSize)
	}
	again, err := Parse(d.Path, out.Bytes())
	if err != nil {
		return nil, err
	}
	return out.Bytes(), again.Decode(reflect.New(reflect.TypeOf(v).Elem()).Interface())
}

// inherit copies comments, and the spelling of values that have not changed, from
// the old tree to the same places in the new one.
func inherit(fresh, old *yaml.Node) {
	fresh.HeadComment, fresh.LineComment, fresh.FootComment = old.HeadComment, old.LineComment, old.FootComment
	if sameScalar(fresh, old) {
		fresh.Value, fresh.Style, fresh.Tag = old.Value, old.Style&^yaml.TaggedStyle, old.Tag
		if old.Style == 0 {
			fresh.Tag = "" // or the library quotes what keepText has marked
		}
	}
	if fresh.Kind == yaml.SequenceNode && old.Kind == yaml.SequenceNode && len(fresh.Content) == len(old.Content) {
		for i, item := range fresh.Content {
			inherit(item, old.Content[i])
		}
	}
	if fresh.Kind != yaml.MappingNode || old.Kind != yaml.MappingNode {
		return
	}
	pairs := map[string][]*yaml.Node{}
	for pair := range slices.Chunk(old.Content, 2) {
		pairs[pair[0].Value] = pair
	}
	for pair := range slices.Chunk(fresh.Content, 2) {
		if before, ok := pairs[pair[0].Value]; ok {
			inherit(pair[0], before[0])
			inherit(pair[1], before[1])
		}
	}
}

func sameScalar(a, b *yaml.Node) bool {
	var x, y any
	return a.Kind == yaml.ScalarNode && b.Kind == yaml.ScalarNode && a.Decode(&x) == nil && b.Decode(&y) == nil && x == y
}
