package main

import "fmt"

func seq(n string) func(func(int) bool) {
	return func(y func(int) bool) {
		defer fmt.Println("end", n)
		for i := range 3 {
			if !y(i) {
				return
			}
		}
	}
}

func f() (r int) {
out:
	for a := range seq("a") {
		defer func() { r += 100; fmt.Println("defer", a) }()
		for b := range seq("b") {
			if b > a {
				continue out
			}
			if a == 2 {
				return a*10 + b
			}
			fmt.Println(a, b)
		}
	}
	return -1
}

func main() { fmt.Println(f()) }
