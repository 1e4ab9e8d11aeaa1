package main

import (
	"fmt"
	"slices"
)

type Doc struct {
	Lines []string
	Cur   struct{ R, C int }
}

type Ed struct {
	Doc
	hist []Doc
}

func (e *Ed) Type(s string) *Ed {
	d := e.Doc
	d.Lines = slices.Clone(d.Lines)
	e.hist = append(e.hist, d)
	e.Lines = append(e.Lines, s)
	e.Cur.R++
	e.Cur.C = len(s)
	return e
}

func (e *Ed) Undo() bool {
	n := len(e.hist)
	if n == 0 {
		return false
	}
	e.Doc, e.hist = e.hist[n-1], e.hist[:n-1]
	return true
}

func main() {
	var e Ed
	fmt.Printf("%+v\n", e.Type("a").Type("bcd"))
	for e.Undo() {
		fmt.Printf("%#v\n", e.Doc)
	}
}
