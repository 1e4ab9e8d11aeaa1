package main

import (
	"fmt"
)

type Money int64

func (m Money) Format(f fmt.State, c rune) {
	w, _ := f.Width()
	fmt.Fprintf(f, "%c:%*d.%02d", c, w, int64(m/100), int64(m%100))
}

type Key struct{ s string }

func (Key) GoString() string { return "Key(?)" }

type Both struct{}

func (Both) Error() string { return "err" }

func (Both) String() string { return "str" }

func logf(f string, a ...any) { fmt.Printf("log "+f+"\n", a...) }

func main() {
	logf("%v %4d %s", Money(1234), Money(5), []Money{100})
	logf("%#v %v %#v", Key{"a"}, Key{"a"}, []Key{{}})
	logf("%v %s", Both{}, &Both{})
}
