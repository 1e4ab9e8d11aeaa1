package main

import (
	"fmt"
)

type In struct {
	a int
	B *int
}

type ID string

type Out struct {
	In
	id ID
	M  map[ID]In
	E  error
	A  any
	F  [1]bool
}

func main() {
	o := Out{In: In{a: 1}, id: "x", M: map[ID]In{"k": {}}, A: ID("y")}
	for _, f := range []string{"%v\n", "%+v\n", "%#v\n", "%T\n"} {
		fmt.Printf(f, o)
		fmt.Printf(f, &o)
		fmt.Printf(f, []ID{"a"})
		fmt.Printf(f, struct{ x ID }{})
	}
	fmt.Println(fmt.Sprint(ID("a"), ID("b"), 1, 2))
}
