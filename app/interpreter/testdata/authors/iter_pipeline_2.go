package main

import (
	"fmt"
	"iter"
	"strconv"
)

func Nat(y func(int) bool) {
	defer fmt.Println("stopped")
	for i := 0; y(i); i++ {
	}
}

func Map[A, B any](s iter.Seq[A], f func(A) B) iter.Seq[B] {
	return func(y func(B) bool) {
		for v := range s {
			if !y(f(v)) {
				return
			}
		}
	}
}

func main() {
	for s := range Map(Nat, strconv.Itoa) {
		if s == "3" {
			break
		}
		fmt.Println(s)
	}
	next, stop := iter.Pull(Nat)
	fmt.Println(next())
	fmt.Println(next())
	stop()
	fmt.Println(next())
}
