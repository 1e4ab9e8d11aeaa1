package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tomo/app/yamlfile"
	"tomo/pluginapi"
)

// A FieldType is the kind of value that a setting holds.
type FieldType string

// The types of setting.
const (
	Text   FieldType = "text"
	Int    FieldType = "int"
	Number FieldType = "number"
	Bool   FieldType = "bool"
	Select FieldType = "select"
	Secret FieldType = "secret"
)

// A Field declares one of a plugin's settings, for the host to make a panel of.
type Field struct {
	Key     string    `yaml:"key"`
	Type    FieldType `yaml:"type"`
	Label   string    `yaml:"label"`
	Hint    string    `yaml:"hint"`
	Default *string   `yaml:"default"` // as written, so that 1.10 stays 1.10 in a text
	Min     *float64  `yaml:"min"`
	Max     *float64  `yaml:"max"`
	Options []string  `yaml:"options"`
}

func (m Manifest) checkConfig() error {
	types := []string{string(Text), string(Int), string(Number), string(Bool), string(Select), string(Secret)}
	for i := range m.Config {
		f := &m.Config[i]
		fault := func(key, format string, args ...any) error {
			return m.doc.Errorf([]string{"config", strconv.Itoa(i), key}, format, args...)
		}
		f.Label = cmp.Or(f.Label, f.Key)
		f.Type = cmp.Or(map[FieldType]FieldType{"": Text, "string": Text, "integer": Int, "float": Number, "boolean": Bool}[f.Type], f.Type)
		switch {
		case f.Key == "":
			return fault("key", "this setting has no key")
		case slices.ContainsFunc(m.Config[:i], func(other Field) bool { return other.Key == f.Key }):
			return fault("key", "the setting %q is declared twice", f.Key)
		case !slices.Contains(types, string(f.Type)):
			return fault("type", "unknown type %q; %s", f.Type, yamlfile.Suggest(string(f.Type), types))
		case (f.Type == Select) != (len(f.Options) > 0):
			return fault("options", `a setting has options if, and only if, it has "type: select"`)
		case (f.Min != nil || f.Max != nil) && f.Type != Int && f.Type != Number:
			return fault("type", `a setting with min or max needs "type: int" or "type: number"`)
		case f.Min != nil && f.Max != nil && *f.Min > *f.Max:
			return fault("min", "min is above max")
		case f.Type == Secret && f.Default != nil:
			return fault("default", "a secret cannot have a default")
		}
		if f.Default != nil {
			if _, err := f.Parse(*f.Default); err != nil {
				return fault("default", "the default of %q %v", f.Key, err)
			}
		}
	}
	return nil
}

// Initial is the setting's value until someone chooses another.
func (f Field) Initial() any {
	text := ""
	switch {
	case f.Default != nil:
		text = *f.Default
	case f.Type == Select:
		text = f.Options[0]
	case f.Type == Bool:
		return false
	case f.Type == Int || f.Type == Number:
		return min(max(0, *cmp.Or(f.Min, new(0.0))), *cmp.Or(f.Max, new(math.Inf(1))))
	}
	value, _ := f.Parse(text) // Read has checked it
	return value
}

// Convert gives a stored value the setting's type.
func (f Field) Convert(value any) (any, error) {
	switch value.(type) {
	case []any, map[string]any:
		return nil, errors.New("must be a single value")
	}
	return f.Parse(pluginapi.Values{"": value}.Text(""))
}

// Parse reads a value as it was typed. Its error follows the setting's name.
func (f Field) Parse(text string) (any, error) {
	switch f.Type {
	case Bool:
		if on, ok := yamlfile.ParseBool(text); ok {
			return on, nil
		}
		return nil, errors.New("must be true or false")
	case Select:
		if !slices.Contains(f.Options, text) {
			return nil, fmt.Errorf("must be one of %s", strings.Join(f.Options, ", "))
		}
	case Int, Number:
		return f.parseNumber(text)
	}
	return text, nil
}

func (f Field) parseNumber(text string) (float64, error) {
	n, ok := yamlfile.ParseNumber(text)
	switch {
	case f.Type == Int && (!ok || n != math.Trunc(n)):
		return 0, errors.New("must be a whole number")
	case !ok:
		return 0, errors.New("must be a number, such as 1.5")
	case f.Min != nil && n < *f.Min:
		return 0, fmt.Errorf("must be at least %v", *f.Min)
	case f.Max != nil && n > *f.Max:
		return 0, fmt.Errorf("must be at most %v", *f.Max)
	}
	return n, nil
}
