package main

import (
	"fmt"
)

type I interface{ M() }

func a() (s string) {
	defer func() { s += fmt.Sprint(" ", recover() != nil) }()
	var f func()
	defer f()
	s = "ran"
	return
}

func b() (s string) {
	defer func() { s += fmt.Sprint(" ", recover() != nil) }()
	var i I
	defer i.M()
	return "ran"
}

type G struct{ got any }

func (g *G) Catch() { g.got = recover() }

func c(g *G) (int, error) { defer g.Catch(); panic("x") }

func trace(n string) func() { fmt.Println("in", n); return func() { fmt.Println("out", n) } }

func main() {
	defer trace("main")()
	fmt.Println(a())
	fmt.Println(b())
	var g G
	fmt.Println(c(&g))
	fmt.Println(g.got)
}
