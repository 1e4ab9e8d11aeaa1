// Package plan describes a lowered plugin: code for yaegi, and the types and
// symbols that the code expects of the host. It is plain data, so it can be cached.
// It imports nothing of Tomo.
package plan

import (
	"reflect"
	"strconv"
)

// HostPackage is what the code imports its symbols from.
const HostPackage = "host"

// A Program is a lowered plugin.
type Program struct {
	Code    string
	Types   []Type
	Symbols []Symbol
	// Lines are the author's "file:line" for each line marker, which counts from 1.
	Lines []string
}

// A TypeID is an index of Program.Types.
type TypeID int

// A Type is one of the program's types. Which fields apply follows from Kind.
type Type struct {
	Kind reflect.Kind
	Name string // as %T prints it
	// Host is the "path.Name" of a type that is compiled in.
	Host string `json:",omitempty"`
	// Own marks a type that reflect cannot tell from its structure, because it is the
	// plugin's or is made of one that is. In an interface its values go in a box.
	Own bool `json:",omitempty"`
	// Named marks a type of the plugin's, whose structure is that of Elem.
	Named bool `json:",omitempty"`

	Elem, Key TypeID          `json:",omitempty"`
	Len       int             `json:",omitempty"`
	Dir       reflect.ChanDir `json:",omitempty"`
	Fields    []Field         `json:",omitempty"`
	In, Out   []TypeID        `json:",omitempty"`
	Variadic  bool            `json:",omitempty"`
	// Methods are an interface's; or those of a pointer to this type, if a value of it
	// can reach an interface.
	Methods []Method `json:",omitempty"`
}

// A Field is one of a struct's.
type Field struct {
	Name, Tag string
	Type      TypeID
	Exported  bool
	Embedded  bool
}

// FieldName is what the code calls a field. yaegi works through reflect, which can
// set only exported fields.
func FieldName(name string, exported bool, index int) string {
	if exported {
		return name
	}
	return "X" + strconv.Itoa(index) + "_" + name
}

// A Method is one of a type's, promoted or not.
type Method struct {
	Name      string // with its package's path if it is not exported
	Signature TypeID
	// Path leads through embedded fields to the receiver.
	Path []int `json:",omitempty"`
	// Func counts from 1 among the functions that the code defines. It is 0 if the
	// receiver is a host type or an interface, which has the method itself.
	Func int `json:",omitempty"`
	// Pointer says that Func takes a pointer, and NeedsAddress that only a pointer to
	// the whole type has the method.
	Pointer, NeedsAddress bool `json:",omitempty"`
}

// A Symbol is something that the host makes for the code. The code calls it by its
// Op followed by its index.
type Symbol struct {
	Op      Op
	Name    string   `json:",omitempty"`
	In, Out []TypeID `json:",omitempty"`
}

// An Op is a kind of Symbol. Unless said otherwise, it is a function from In to Out.
type Op string

// The comments say what Name holds.
const (
	TypeName Op = "Type"     // the type Out[0]
	Constant Op = "Const"    // a value of Out[0], as Go writes it
	Variable Op = "Var"      // a pointer to a new Out[0]; Name only tells variables apart
	HostVar  Op = "HostVar"  // a pointer to "path.Name"
	HostFunc Op = "HostFunc" // "path.Name"
	Helper   Op = "Helper"   // a method of the runtime
	Invoke   Op = "Invoke"   // the method of In[0], a host type or an interface

	Box     Op = "Box"    // makes an interface
	Assert  Op = "Assert" // with a second result, it does not panic
	Convert Op = "Convert"
	Guard   Op = "Guard" // makes a func safe to call on any goroutine
	Append  Op = "Append"
	Slice   Op = "Slice"
	MapNext Op = "MapNext"
	Select  Op = "Select" // a letter for each case: r, s, or d for default
	Receive Op = "Receive"
	Send    Op = "Send"
)
