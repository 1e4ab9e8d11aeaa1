package surface

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"tomo/app/interpreter/bridge"
)

// A handler is a tool's function, with its signature taken apart.
type handler struct {
	fn            bridge.Func
	takesContext  bool
	args          reflect.Type // nil if it takes none
	returnsResult bool
	returnsError  bool
}

func newHandler(fn any) (handler, error) {
	h := handler{fn: bridge.FuncOf(fn)}
	t := h.fn.Type()
	wrong := fmt.Errorf("its Handler is a %v; it must be a func([context.Context,] [Args]) ([Result,] [error]), where Args is a struct or a map[string]any", t)
	if t.Kind() != reflect.Func || t.IsVariadic() || h.fn.IsNil() {
		return h, wrong
	}

	in := 0
	if h.takesContext = t.NumIn() > 0 && t.In(0) == reflect.TypeFor[context.Context](); h.takesContext {
		in++
	}
	if in < t.NumIn() && (isStruct(t.In(in)) || reflect.TypeFor[map[string]any]().ConvertibleTo(t.In(in)) && t.In(in).Kind() == reflect.Map) {
		h.args = t.In(in)
		in++
	}
	out := t.NumOut()
	if h.returnsError = out > 0 && t.Out(out-1) == reflect.TypeFor[error](); h.returnsError {
		out--
	}
	if h.returnsResult = out == 1; in < t.NumIn() || out > 1 {
		return h, wrong
	}
	return h, nil
}

func isStruct(t reflect.Type) bool {
	return t.Kind() == reflect.Struct || t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct
}

// schema derives the JSON Schema of the handler's arguments.
func (h handler) schema() (*jsonschema.Schema, error) {
	t := h.args
	switch {
	case t == nil:
		t = reflect.TypeFor[struct{}]()
	case t.Kind() == reflect.Map:
		return nil, errors.New("its Handler takes a map, so it needs Parameters; or take a struct")
	case t.Kind() == reflect.Pointer:
		t = t.Elem()
	}
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[time.Time](): {Type: "string", Format: "date-time"},
	}})
	if err != nil {
		return nil, fmt.Errorf("no schema can be derived from its arguments: %w", err)
	}
	if h.args != nil {
		h.fn.SelfDecoding(h.fn.Type().NumIn()-1, func(path []string, text bool) { loosen(schema, path, text) })
	}
	if schema.Properties == nil { // some servers insist on the key
		schema.Properties = map[string]*jsonschema.Schema{}
	}
	return schema, nil
}

// loosen makes the schema at a path take what a type's own decoder does.
func loosen(s *jsonschema.Schema, path []string, text bool) {
	for _, name := range path {
		if s = cmp.Or(s.Properties[name], s.Items, s.AdditionalProperties); s == nil {
			return
		}
	}
	if len(path) == 0 {
		return
	}
	if *s = (jsonschema.Schema{Description: s.Description, Format: s.Format}); text {
		s.Type = "string"
	}
}

func (h handler) call(ctx context.Context, arguments []byte) (string, error) {
	var in []reflect.Value
	if h.takesContext {
		in = append(in, reflect.ValueOf(ctx))
	}
	if h.args != nil {
		args, err := h.fn.DecodeArgument(len(in), wholeNumbers(arguments))
		if err != nil {
			return "", fmt.Errorf("bad arguments: %w", err)
		}
		in = append(in, args)
	}

	out := h.fn.Call(in)
	if h.returnsError {
		if err, _ := out[len(out)-1].Interface().(error); err != nil {
			return "", err
		}
	}
	if !h.returnsResult {
		return "done", nil
	}
	result := h.fn.Result(0, out[0])
	if text, ok := result.(string); ok {
		return text, nil
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(result); err != nil {
		return "", fmt.Errorf("the tool's result cannot be written as JSON: %w", err)
	}
	return strings.TrimSuffix(text.String(), "\n"), nil
}

var stringOrWhole = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|(\d)\.0+\b`)

// wholeNumbers writes 3.0 as 3. A schema takes it for an integer, and Go does not.
func wholeNumbers(arguments []byte) []byte {
	return stringOrWhole.ReplaceAll(arguments, []byte("$1$2"))
}
