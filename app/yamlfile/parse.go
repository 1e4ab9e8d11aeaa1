// Package yamlfile reads and updates the YAML files that people edit: manifests,
// settings and characters. Its errors name the file, the line and the fix. It
// imports nothing of Tomo.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strconv"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on a file.
const (
	MaxSize  = 1 << 20
	MaxDepth = 32
	maxNodes = 200_000 // with aliases expanded
)

// An Error is a fault at a place in a file.
type Error struct {
	Path  string
	Line  int // 0 if the fault is in the file as a whole
	Cause string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Path + ": " + e.Cause
	}
	return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Cause)
}

// A Document is a parsed file whose top level is a mapping.
type Document struct {
	Path string
	file *yaml.Node // holds the comments around root
	root *yaml.Node
}

// Read parses the named file of fsys. Errors call the file path.
func Read(fsys fs.FS, name, path string) (Document, error) {
	data, err := ReadText(fsys, name, path)
	if err != nil {
		return Document{}, err
	}
	return Parse(path, data)
}

// ReadText returns a file of at most MaxSize bytes as UTF-8 with no byte order
// mark. A missing file gives an error that matches fs.ErrNotExist.
func ReadText(fsys fs.FS, name, path string) ([]byte, error) {
	data, err := readCapped(fsys, name)
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	line := 0
	for text := range bytes.Lines(data) {
		if line++; !utf8.Valid(text) {
			return nil, &Error{path, line, "this text is not UTF-8; save the file again as UTF-8"}
		}
	}
	return data, nil
}

func readCapped(fsys fs.FS, name string) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, MaxSize+1))
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the file is larger than the limit of %d bytes", MaxSize)
	}
	return data, err
}

// Parse reads YAML text. No text, or only comments, is an empty mapping.
func Parse(path string, data []byte) (Document, error) {
	d := Document{Path: path, file: new(yaml.Node)}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	if err := decoder.Decode(d.file); err != nil && !errors.Is(err, io.EOF) {
		return d, d.locate(err)
	}
	var second yaml.Node
	if err := decoder.Decode(&second); err == nil && !isNull(second.Content[0]) {
		return d, d.errorAt(&second, `a second document starts here; remove the "---" line`)
	} else if err != nil && !errors.Is(err, io.EOF) {
		return d, d.locate(err)
	}

	if len(d.file.Content) == 0 || isNull(d.file.Content[0]) {
		d.file = &yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}
	}
	d.root = d.file.Content[0]
	if d.root.Kind != yaml.MappingNode {
		return d, d.errorAt(d.root, `expected lines of the form "key: value", with a space after the colon`)
	}
	budget := maxNodes
	return d, d.measure(d.root, 0, &budget)
}

// measure enforces the limits, so that no later walk needs to.
func (d Document) measure(n *yaml.Node, depth int, budget *int) error {
	if *budget--; *budget < 0 {
		return d.errorAt(n, "the file holds more than %d values", maxNodes)
	}
	if depth > MaxDepth {
		return d.errorAt(n, "values are nested more than %d deep", MaxDepth)
	}
	for _, child := range resolve(n).Content {
		if err := d.measure(child, depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}

// Errorf returns an Error at the value that the keys and list indexes lead to,
// or as near to it as the file goes.
func (d Document) Errorf(at []string, format string, args ...any) error {
	line, n := 0, d.root
	for _, step := range at {
		key, value := child(n, step)
		if key == nil {
			break
		}
		line, n = key.Line, value
	}
	return &Error{d.Path, line, fmt.Sprintf(format, args...)}
}

func (d Document) errorAt(n *yaml.Node, format string, args ...any) error {
	return &Error{d.Path, n.Line, fmt.Sprintf(format, args...)}
}

var libraryError = regexp.MustCompile(`^yaml: (?:unmarshal errors:\s*)?(?:line (\d+): )?(.*)`)

// locate moves the line number of the library's error into an Error.
func (d Document) locate(err error) error {
	m := libraryError.FindStringSubmatch(err.Error())
	if m == nil {
		return &Error{d.Path, 0, err.Error()}
	}
	line, _ := strconv.Atoi(m[1]) // the library leaves out line 1
	return &Error{d.Path, max(line, 1), "not valid YAML: " + m[2]}
}

// child finds a mapping's key, or a list's item by its index.
func child(n *yaml.Node, step string) (key, value *yaml.Node) {
	if n == nil {
		return nil, nil
	}
	n = resolve(n)
	if i, err := strconv.Atoi(step); err == nil && n.Kind == yaml.SequenceNode && i < len(n.Content) {
		return n.Content[i], n.Content[i]
	}
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		if n.Content[i].Value == step {
			return n.Content[i], n.Content[i+1]
		}
	}
	return nil, nil
}

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }
