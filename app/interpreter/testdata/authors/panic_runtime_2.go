package main

import (
	"fmt"
)

func try(n string, f func()) {
	defer func() { r := recover(); _, ok := r.(error); fmt.Println(n, r != nil, ok) }()
	f()
}

func main() {
	var m map[int]int
	var p *struct{ X int }
	var s []int
	z := 0
	var a any = "s"
	try("map", func() { m[1] = 1 })
	try("ptr", func() { p.X++ })
	try("idx", func() { _ = s[z] })
	try("div", func() { _ = 1 / z })
	try("assert", func() { _ = a.(int) })
	try("shift", func() { _ = 1 << (z - 1) })
	try("cmp", func() { _ = any(s) == any(s) })
	try("nil", func() { panic(nil) })
	try("array", func() { _ = [1]int(s) })
}
