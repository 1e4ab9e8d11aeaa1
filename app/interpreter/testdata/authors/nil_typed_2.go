package main

import (
	"fmt"
)

type E struct{}

func (e *E) Error() string {
	if e == nil {
		return "nil E"
	}
	return "E"
}

func p() *E { return nil }

func f() error { return p() }

func main() {
	err := f()
	fmt.Println(err == nil, nil != err, err, err == (*E)(nil), err.(*E) == nil)
	var m map[int]int
	var fn func()
	var a any = m
	fmt.Println(a == nil, any(fn) == nil, fn == nil)
	var e error
	a = e
	_, ok := a.(error)
	fmt.Println(a == nil, ok)
	fmt.Printf("%v %T %#v\n", e, e, p())
}
