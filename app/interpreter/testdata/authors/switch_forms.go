package main

import "fmt"

func v(n int) int { fmt.Print("v", n, " "); return n }

func main() {
	for i := range 5 {
		switch i {
		case v(0), v(1):
			fmt.Print("low ")
			fallthrough
		default:
			fmt.Print("def ")
			fallthrough
		case v(2):
			fmt.Println("two")
		case v(3):
			if i > 0 {
				break
			}
			fmt.Println("no")
		}
	}
	switch x := 2; false {
	case x > 1:
		fmt.Println("a")
	case x > 5:
		fmt.Println("b")
	}
	switch any(2.0) {
	case 2:
		fmt.Println("int")
	case "s", 2.0:
		fmt.Println("float")
	}
}
