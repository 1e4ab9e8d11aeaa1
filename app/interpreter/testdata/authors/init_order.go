package main

import "fmt"

var (
	a    = tr("a", b+1)
	b    = tr("b", T{}.get())
	c, d = two()
	_    = tr("blank", 0)
	e    = tr("e", 4)
)

type T struct{}

func (T) get() int { return d * 2 }

func two() (int, int) { return tr("two", e), 7 }

func tr(s string, n int) int { fmt.Println(s, n); return n }

func init() { fmt.Println("init1", a); a++ }

func init() { fmt.Println("init2", a) }

func main() { fmt.Println(a, b, c, d, e) }
