package layered

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"tomo/pluginapi"
)

// none takes away a picture that a part would otherwise have.
const none = "none"

// An option is a value among the renderer_options, and the way to it. Reading goes on past
// a mistake, and the first is kept.
type option struct {
	path  string
	value any // nil if it is not given
	err   *error
}

func (o option) fail(format string, args ...any) {
	if *o.err == nil {
		*o.err = fmt.Errorf("in character.yaml, %s %s", o.path, fmt.Sprintf(format, args...))
	}
}

// object accepts both types, because YAML gives a nested mapping the type of the outer one.
func (o option) object() (map[string]any, bool) {
	if values, ok := o.value.(pluginapi.Values); ok {
		return values, true
	}
	object, ok := o.value.(map[string]any)
	return object, ok
}

func (o option) key(name string) option {
	object, _ := o.object()
	return option{o.path + "." + name, object[name], o.err}
}

// allow returns the keys that o has, provided that they are among names.
func (o option) allow(names ...string) []string {
	object, ok := o.object()
	if !ok && o.value != nil {
		o.fail(`must hold "key: value" pairs`)
	}
	keys := slices.Sorted(maps.Keys(object))
	for _, key := range keys {
		if !slices.Contains(names, key) {
			o.fail("cannot have %q; it takes %s", key, listed(names))
			return nil
		}
	}
	return keys
}

func (o option) items() (items []option) {
	list, ok := o.value.([]any)
	if !ok && o.value != nil {
		o.fail("must be a list")
	}
	for i, item := range list {
		items = append(items, option{fmt.Sprintf("%s (item %d)", o.path, i+1), item, o.err})
	}
	return items
}

func (o option) text() string { return strings.TrimSpace(pluginapi.Values{"": o.value}.Text("")) }

// oneOf returns one of names, or nothing if o is not given.
func (o option) oneOf(names []string) string {
	if o.value == nil || slices.Contains(names, o.text()) {
		return o.text()
	}
	o.fail("cannot be %q; it may be %s", fmt.Sprint(o.value), listed(names))
	return ""
}

// number sets *to if o is given.
func (o option) number(to *float64) {
	if o.value == nil {
		return
	}
	f, err := strconv.ParseFloat(o.text(), 64)
	if err != nil || !(math.Abs(f) <= 10_000) {
		o.fail("must be a number between -10000 and 10000, not %v", o.value)
	}
	*to = f
}

// picture sets *to if o is given.
func (o option) picture(to *string) {
	switch name := o.text(); {
	case o.value == nil:
	case name == "":
		o.fail("must be the name of a picture, or %s", none)
	case name == none:
		*to = ""
	default:
		*to = strings.ReplaceAll(name, `\`, "/")
	}
}

func (o option) point() (p point) {
	if pair, _ := o.value.([]any); len(pair) == 2 {
		option{o.path, pair[0], o.err}.number(&p.x)
		option{o.path, pair[1], o.err}.number(&p.y)
	} else if o.value != nil {
		o.fail("must be two numbers, such as [110, 160]")
	}
	return p
}

func listed(names []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}
