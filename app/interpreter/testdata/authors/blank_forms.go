package main

import (
	"fmt"
)

type T struct{ _, A int }

func (T) _() {}

func _() {}

func f(_ int, _ string, n int) (_ int, err error) {
	if n > 0 {
		return n, nil
	}
	return
}

func side(n int) int { fmt.Println("side", n); return n }

func main() {
	fmt.Println(f(1, "", 2))
	fmt.Println(f(1, "", 0))
	_, _ = side(1), side(2)
	var _, x = side(3), side(4)
	_ = []int{side(5)}
	for _, _ = range []int{1} {
		fmt.Println(x)
	}
	for range side(2) {
		fmt.Println(T{A: 1})
	}
	switch side(6); {
	}
	if side(7); true {
		fmt.Println("end")
	}
}
