// Package symbols holds the compiled packages that interpreted plugins may
// import, in the form that yaegi takes.
package symbols

import "reflect"

//go:generate go run ./generate

// Symbols is filled by the generated file, and never changed afterwards.
var Symbols = map[string]map[string]reflect.Value{}
