package main

import "fmt"

type In struct {
	a int
	B []string
}

type ID uint16

type Out struct {
	In
	P *In
	M map[ID]In
	I any
	E error
	f func()
}

func main() {
	o := Out{In: In{1, []string{"x"}}, M: map[ID]In{2: {}}, I: ID(3)}
	fmt.Printf("%v\n%+v\n%#v\n", o, o, o)
	fmt.Printf("%T %T %T %#v\n", &o, o.M, [1]ID{}, &o.In)
	type local struct{ X ID }
	fmt.Printf("%T %#v %x %s\n", local{}, local{9}, local{255}, local{1})
}
