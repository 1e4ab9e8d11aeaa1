package main

import "fmt"

func try(f func()) { defer func() { r := recover(); _, ok := r.(error); fmt.Println(ok, r) }(); f() }

func main() {
	var m map[int]int
	var p *struct{ x int }
	var a any = "s"
	z := 0
	try(func() { m[0] = 1 })
	try(func() { p.x++ })
	try(func() { _ = a.(int) })
	try(func() { fmt.Println(1 / z) })
	try(func() { fmt.Println([]int{1}[z+3]) })
	try(func() { var c chan int; close(c) })
	try(func() { fmt.Println(any(m) == any(m)) })
}
