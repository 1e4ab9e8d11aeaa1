// Package loose reads the JSON that other programs write for characters. A value of the
// wrong type is taken for what it plainly means, or else for absent; a key may be in any
// letter case; and all that is not changed is written back as it came.
package loose

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tomo/app/yamlfile"
)

// ErrNotJSON is the error for data that does not even begin as a JSON object.
var ErrNotJSON = errors.New("it is not a JSON object")

// An Object is a JSON object. A nil one is empty. Where a method takes several keys, they
// are names for one thing.
type Object map[string]any

// Parse reads an object, after any byte order mark.
func Parse(data []byte) (o Object, err error) {
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return nil, ErrNotJSON
	}
	if !utf8.Valid(data) {
		return nil, errors.New("its text is not UTF-8; save it again as UTF-8")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err = decoder.Decode(&o)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("its JSON is not valid on line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	} else if err != nil {
		return nil, errors.New("its JSON is cut off before the end")
	}
	return o, nil
}

// JSON writes the object on one line.
func (o Object) JSON() []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(o) // it holds only what JSON can
	return out.Bytes()
}

// spelling returns a key as the object has it.
func (o Object) spelling(key string) (found string, ok bool) {
	if _, ok := o[key]; ok {
		return key, true
	}
	for other := range o {
		if len(other) == len(key) && strings.EqualFold(other, key) && other > found {
			found, ok = other, true
		}
	}
	return found, ok
}

// Get returns the first value that is neither null nor "", or nil.
func (o Object) Get(keys ...string) any {
	for _, key := range keys {
		if key, ok := o.spelling(key); ok && o[key] != nil && o[key] != "" {
			return o[key]
		}
	}
	return nil
}

// Has reports whether one of the keys is there, whatever its value.
func (o Object) Has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		_, ok := o.spelling(key)
		return ok
	})
}

// Set gives a key a value, keeping the key's spelling.
func (o Object) Set(key string, value any) {
	if found, ok := o.spelling(key); ok {
		key = found
	}
	o[key] = value
}

// Complete adds the keys that only another object has, in the inner objects too.
func (o Object) Complete(other Object) {
	for key, value := range other {
		if !o.Has(key) {
			o[key] = value
		} else if inner := o.Object(key); inner != nil {
			inner.Complete(object(value))
		}
	}
}

// Text returns a value as Clean text. A list gives a line to an item.
func (o Object) Text(keys ...string) string { return text(o.Get(keys...)) }

func text(value any) string {
	switch v := value.(type) {
	case string:
		return Clean(v)
	case json.Number:
		return v.String()
	case []any:
		return strings.Join(texts(v), "\n")
	}
	return ""
}

// Clean trims a text, and gives it Unix line ends.
func Clean(text string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"))
}

// Texts returns a list's texts that are not empty. A lone text is a list of one.
func (o Object) Texts(keys ...string) []string { return texts(items(o.Get(keys...))) }

func texts(items []any) (list []string) {
	for _, item := range items {
		if t := text(item); t != "" {
			list = append(list, t)
		}
	}
	return list
}

// items lists a list, the values of an object that stands for one, or a lone value.
func items(value any) (list []any) {
	if list, ok := value.([]any); ok {
		return list
	}
	o := object(value)
	if o == nil {
		return []any{value}
	}
	// Such an object's keys are numbers, so the shorter comes first.
	for _, key := range slices.SortedFunc(maps.Keys(o), func(a, b string) int {
		if len(a) != len(b) {
			return len(a) - len(b)
		}
		return strings.Compare(a, b)
	}) {
		list = append(list, o[key])
	}
	return list
}

// Int returns a number, which may be in quotes.
func (o Object) Int(otherwise int, keys ...string) int {
	if n, ok := yamlfile.ParseNumber(o.Text(keys...)); ok {
		return int(max(math.MinInt32, min(n, math.MaxInt32)))
	}
	return otherwise
}

// Bool returns a boolean, which may be a word or a number.
func (o Object) Bool(otherwise bool, keys ...string) bool {
	value := o.Get(keys...)
	if on, ok := value.(bool); ok {
		return on
	} else if on, ok := yamlfile.ParseBool(text(value)); ok {
		return on
	} else if n, ok := yamlfile.ParseNumber(text(value)); ok {
		return n != 0
	}
	return otherwise
}

// Object returns an inner object, or nil.
func (o Object) Object(keys ...string) Object { return object(o.Get(keys...)) }

func object(value any) Object {
	if o, ok := value.(map[string]any); ok {
		return o
	}
	o, _ := value.(Object)
	return o
}

// Make returns an inner object, which it adds if there is none.
func (o Object) Make(key string) Object {
	if o.Object(key) == nil {
		o.Set(key, Object{})
	}
	return o.Object(key)
}

// Objects returns the objects in a list.
func (o Object) Objects(keys ...string) (list []Object) {
	for _, item := range items(o.Get(keys...)) {
		if inner := object(item); inner != nil {
			list = append(list, inner)
		}
	}
	return list
}

// SetObjects gives a key a list of objects.
func (o Object) SetObjects(key string, objects []Object) {
	list := make([]any, len(objects))
	for i, inner := range objects {
		list[i] = inner
	}
	o.Set(key, list)
}

// Number is a value as Parse would give it.
func Number(n int) any { return json.Number(strconv.Itoa(n)) }
