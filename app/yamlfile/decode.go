package yamlfile

import (
	"cmp"
	"fmt"
	"maps"
	"math"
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
		on, ok := ParseBool(n.Value)
		return d.respell(n, strconv.FormatBool(on), ok, name+" must be true or false")
	case reflect.Int:
		f, ok := ParseNumber(n.Value)
		return d.respell(n, strconv.Itoa(int(f)), ok && f == float64(int32(f)), name+" must be a whole number")
	case reflect.Float64:
		f, ok := ParseNumber(n.Value)
		return d.respell(n, strconv.FormatFloat(f, 'f', -1, 64), ok, name+" must be a number")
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
// hold: dates, keys that are not strings, and numbers such as 01234 or 1.10.
func keepText(n *yaml.Node) {
	if n.ShortTag() == "!!timestamp" || isNumber(n) && !roundTrips(n.Value) {
		n.Tag = "!!str"
	}
	for i, c := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 0 && c.ShortTag() != "!!merge" {
			c.Tag = "!!str"
		}
		keepText(c)
	}
}

func isNumber(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && (n.ShortTag() == "!!int" || n.ShortTag() == "!!float")
}

// roundTrips reports that a float64 gives the text back, in plain digits or as
// the library writes it.
func roundTrips(text string) bool {
	f, ok := ParseNumber(text)
	return ok && (text == strconv.FormatFloat(f, 'f', -1, 64) || text == strconv.FormatFloat(f, 'g', -1, 64))
}

// respell rewrites a scalar in the one spelling that the library takes.
func (d Document) respell(n *yaml.Node, value string, ok bool, rule string) error {
	if n.Kind != yaml.ScalarNode || !ok {
		return d.errorAt(n, "%s, not %q", rule, n.Value)
	}
	n.Value, n.Tag, n.Style = value, "", 0
	return nil
}

// ParseBool reads the ways that people write a boolean.
func ParseBool(s string) (value, ok bool) {
	word := strings.ToLower(strings.TrimSpace(s))
	value = word == "true" || word == "yes" || word == "on"
	return value, value || word == "false" || word == "no" || word == "off"
}

// ParseNumber reads a finite number.
func ParseNumber(s string) (value float64, ok bool) {
	value, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}

// Suggest words the help for a mistyped name: the nearest valid one if it is
// near, or else all of them.
func Suggest(wrong string, valid []string) string {
	if len(valid) == 0 {
		return "there are none"
	}
	if nearest, near := Nearest(wrong, valid); near {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "use one of " + strings.Join(slices.Sorted(slices.Values(valid)), ", ")
}

// Nearest returns the valid name that is most like wrong, and whether wrong could
// be a slip for it.
func Nearest(wrong string, valid []string) (nearest string, near bool) {
	if len(valid) == 0 {
		return "", false
	}
	distance := func(name string) int {
		return levenshtein.ComputeDistance(strings.ToLower(wrong), strings.ToLower(name))
	}
	nearest = slices.MinFunc(valid, func(a, b string) int { return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(a, b)) })
	return nearest, distance(nearest) <= max(2, len(nearest)/3)
}
