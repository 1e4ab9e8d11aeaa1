package main

import (
	"fmt"
)

type T int

func main() {
	x := 1
	if x := x + 1; x > 5 {
		fmt.Println(x)
	} else if x := x * 3; x > 1 {
		fmt.Println(x)
	}
	{
		len := func(string) int { return -1 }
		true := false
		nil := 3
		fmt.Println(len("a"), true, nil)
	}
	{
		type T string
		var v T = "s"
		fmt.Printf("%T %v\n", v, v)
	}
	T := T(4)
	fmt.Println(T, x)
	p := &x
	x, y := 7, 8
	fmt.Println(*p, y)
	{
		min, string := 3, "q"
		fmt.Println(min, string)
	}
}
