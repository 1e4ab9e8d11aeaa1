package yamlfile

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"
)

// Decode fills the value that v points to, leaving alone what the file does not
// set. It takes a quoted number or boolean for a bare one, and refuses a key that
// v has no field for.
func (d Document) Decode(v any) error {
	if err := d.conform(d.root, reflect.TypeOf(v), "the file"); err != nil {
		return err
	}
	if err := d.root.Decode(v); err != nil {
		return d.locate(err)
	}
	return nil
}

// conform checks a node against the type that it will be decoded into.
func (d Document) conform(n *yaml.Node, t reflect.Type, name string) error {
	n = resolve(n)
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if isNull(n) {
		return nil
	}
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		if n.Kind != yaml.MappingNode {
			return d.errorAt(n, `%s must hold "key: value" lines`, name)
		}
		return d.conformMapping(n, t)
	case reflect.Slice:
		if n.Kind != yaml.SequenceNode {
			return d.errorAt(n, "%s must be a list, such as [%s]", name, n.Value)
		}
		for _, item := range n.Content {
			if err := d.conform(item, t.Elem(), "an item of "+name); err != nil {
				return err
			}
		}
	case reflect.Interface:
		keepText(n)
	case reflect.String:
		if n.Kind != yaml.ScalarNode {
			return d.errorAt(n, "%s must be text; put it in quotes", name)
		}
	case reflect.Bool:
		return d.conformScalar(n, name, "true or false", parseBool)
	case reflect.Int:
		return d.conformScalar(n, name, "a whole number", parseWhole)
	case reflect.Float64:
		return d.conformScalar(n, name, "a number", parseNumber)
	}
	return nil
}

func (d Document) conformMapping(n *yaml.Node, t reflect.Type) error {
	fields := map[string]reflect.Type{}
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "" && name != "-" {
				fields[name] = field.Type
			}
		}
	}
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := pair[0], pair[1]
		valueType, known := fields[key.Value]
		switch {
		case key.ShortTag() == "!!merge":
			continue
		case t.Kind() == reflect.Map:
			valueType = t.Elem()
		case !known:
			return d.errorAt(key, "unknown key %q; %s", key.Value, Suggest(key.Value, slices.Collect(maps.Keys(fields))))
		}
		if err := d.conform(value, valueType, key.Value); err != nil {
			return err
		}
	}
	return nil
}

// keepText stops the library from making of free-form data what JSON cannot
// hold: dates, and keys that are not strings.
func keepText(n *yaml.Node) {
	if n.ShortTag() == "!!timestamp" {
		n.Tag = "!!str"
	}
	for i, c := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 0 && c.ShortTag() != "!!merge" {
			c.Tag = "!!str"
		}
		keepText(c)
	}
}

// conformScalar rewrites a scalar into the one spelling that the library takes.
func (d Document) conformScalar(n *yaml.Node, name, want string, parse func(string) (string, bool)) error {
	value, ok := parse(strings.TrimSpace(n.Value))
	if n.Kind != yaml.ScalarNode || !ok {
		return d.errorAt(n, "%s must be %s, not %q", name, want, n.Value)
	}
	n.Value, n.Tag, n.Style = value, "", 0
	return nil
}

func parseBool(s string) (string, bool) {
	switch strings.ToLower(s) {
	case "true", "yes", "on":
		return "true", true
	case "false", "no", "off":
		return "false", true
	}
	return "", false
}

func parseNumber(s string) (string, bool) {
	f, err := strconv.ParseFloat(s, 64)
	return strconv.FormatFloat(f, 'f', -1, 64), err == nil && f-f == 0
}

func parseWhole(s string) (string, bool) {
	s, ok := parseNumber(s)
	_, err := strconv.Atoi(s)
	return s, ok && err == nil
}

// Suggest words the help for a mistyped name: the nearest valid one if it is
// near, or else all of them.
func Suggest(wrong string, valid []string) string {
	if len(valid) == 0 {
		return "there are none"
	}
	valid = slices.Sorted(slices.Values(valid))
	distance := func(name string) int { return levenshtein.ComputeDistance(strings.ToLower(wrong), name) }
	nearest := slices.MinFunc(valid, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
	if distance(nearest) <= max(2, len(nearest)/3) {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "use one of " + strings.Join(valid, ", ")
}
