package main

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
)

func Nat(yield func(int) bool) {
	defer fmt.Println("nat done")
	for i := 0; yield(i); i++ {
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

func Take[T any](s iter.Seq[T], n int) iter.Seq[T] {
	return func(y func(T) bool) {
		i := 0
		for v := range s {
			if i++; i > n || !y(v) {
				break
			}
		}
	}
}

func main() { fmt.Printf("%q\n", slices.Collect(Take(Map(Nat, strconv.Itoa), 4))) }
