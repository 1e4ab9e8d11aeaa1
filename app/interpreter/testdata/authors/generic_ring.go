package main

import (
	"fmt"
	"strings"
)

type Ring[T any] struct {
	buf [3]T
	n   int
}

func (r *Ring[T]) Add(v T) (old T) { old, r.buf[r.n%len(r.buf)] = r.buf[r.n%3], v; r.n++; return }

type History struct {
	Ring[string]
	owner string
}

func main() {
	var h History
	for _, s := range strings.Fields("a b c d e") {
		snap := h
		fmt.Printf("%q %v\n", h.Add(s), snap.buf)
	}
	fmt.Printf("%+v\n", h)
}
