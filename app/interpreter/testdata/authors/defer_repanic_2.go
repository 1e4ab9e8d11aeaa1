package main

import (
	"fmt"
)

func f() (s string) {
	defer func() { s += fmt.Sprint("last:", recover()) }()
	defer func() { s += "mid "; panic("three") }()
	defer func() { s += fmt.Sprint(recover(), " "); panic("two") }()
	panic("one")
}

func helper() any { return recover() }

func g() {
	defer func() { fmt.Println("outer", recover()) }()
	defer func() { fmt.Println("indirect", helper()) }()
	panic(7)
}

func main() { fmt.Println(f()); g(); fmt.Println(recover()) }
