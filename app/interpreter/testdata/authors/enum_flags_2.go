package main

import (
	"fmt"
)

type Perm uint8

const (
	R Perm = 1 << iota
	W
	X
	All = R | W | X
)

func (p *Perm) Toggle(q Perm) { *p ^= q }

func (p Perm) String() string {
	b := []byte("---")
	for i, c := range "rwx" {
		if p&(1<<i) != 0 {
			b[i] = byte(c)
		}
	}
	return string(b)
}

func main() {
	p := All &^ W
	fmt.Println(p, ^p, R|W)
	p.Toggle(W | X)
	fmt.Printf("%v %03b\n", p, p)
	ps := []Perm{R, W}
	ps[1].Toggle(X)
	fmt.Println(ps)
}
