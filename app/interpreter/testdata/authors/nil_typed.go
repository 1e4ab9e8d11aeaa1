package main

import "fmt"

type E struct{}

func (e *E) Error() string {
	if e == nil {
		return "nil E"
	}
	return "E"
}

func get() *E { return nil }

func wrap() error { return get() }

func main() {
	err := wrap()
	fmt.Println(err == nil, err == (*E)(nil), err)
	var a any = err
	var z error
	fmt.Println(a == nil, any(z) == nil)
	var f func()
	var m map[int]int
	for _, v := range []any{f, m, []int(nil), z, get()} {
		fmt.Printf("%T %v\n", v, v == nil)
	}
	e, ok := z.(*E)
	fmt.Println(e == nil, ok)
}
