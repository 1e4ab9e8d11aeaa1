package main

import "fmt"

var x = "pkg"

func main() {
	x := x + "!"
	if x := len(x); x > 9 {
		fmt.Println(x)
	} else if x := x * 2; x > 0 {
		fmt.Println(x)
	}
	{
		len := func(string) int { return -1 }
		true := false
		type int = string
		var v int = "s"
		nil := 3
		fmt.Println(len(x), true, v, nil)
	}
	min, max := max(1, 2), min(1, 2)
	fmt.Println(min, max, x)
	for x := range 2 {
		x := x * 5
		fmt.Println(x)
	}
}
