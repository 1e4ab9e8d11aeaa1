package main

import (
	"fmt"
)

func v(n int) int { fmt.Println("eval", n); return n }

func main() {
	for i := range 4 {
		switch {
		default:
			fmt.Println("def")
			fallthrough
		case i == 1:
			fmt.Println("one")
		case i == 2, i == 9:
			fmt.Println("two")
			fallthrough
		case false:
			fmt.Println("fell")
		}
	}
	switch x := v(2); x + 1 {
	case v(1), v(3), v(4):
		fmt.Println("hit")
	case v(5):
	}
	switch any(1.0) {
	case 1:
		fmt.Println("int")
	case 1.0:
		fmt.Println("float")
	}
	switch [2]int{1, 2} {
	case [2]int{1, 2}:
		fmt.Println("arr")
	}
	switch false {
	case 1 > 2:
		fmt.Println("f")
	}
}
