package main

import (
	"fmt"
	"iter"
)

func seq(n string) iter.Seq[int] {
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
	defer func() { r += 100 }()
o:
	for a := range seq("a") {
		defer fmt.Println("defer", a)
		for b := range seq("b") {
			if b > a {
				continue o
			}
			if a == 1 && b == 1 {
				return a + b
			}
			fmt.Println(a, b)
		}
	}
	return -1
}

func main() {
	fmt.Println(f())
	for range func(y func() bool) { _ = y() && y() } {
		fmt.Println("tick")
	}
	for v := range seq("g") {
		if v == 1 {
			goto out
		}
	}
out:
	fmt.Println("out")
}
