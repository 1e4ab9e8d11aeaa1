package main

import (
	"fmt"
	"slices"
	"strings"
)

type Doc struct{ lines []string }

type Cmd interface {
	Do(*Doc)
	Undo(*Doc)
}

type add string

type upper struct {
	i   int
	old string
}

func (a add) Do(d *Doc) { d.lines = append(d.lines, string(a)) }

func (add) Undo(d *Doc) { d.lines = d.lines[:len(d.lines)-1] }

func (u *upper) Do(d *Doc) { u.old, d.lines[u.i] = d.lines[u.i], strings.ToUpper(d.lines[u.i]) }

func (u *upper) Undo(d *Doc) { d.lines[u.i] = u.old }

func main() {
	var d Doc
	cs := []Cmd{add("a"), add("b"), &upper{i: 1}}
	for _, c := range cs {
		c.Do(&d)
		fmt.Printf("%T %v\n", c, d)
	}
	for _, c := range slices.Backward(cs) {
		c.Undo(&d)
		fmt.Println(d)
	}
}
