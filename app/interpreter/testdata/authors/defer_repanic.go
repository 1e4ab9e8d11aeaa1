package main

import "fmt"

func f() (s string) {
	defer func() { s += fmt.Sprint("|", recover()) }()
	defer func() { s += "b" }()
	defer func() { panic(fmt.Sprint(recover(), "2")) }()
	s = "a"
	panic("p")
}

func helper() any { return recover() }

func g() {
	defer func() { fmt.Println("direct", recover()) }()
	defer func() { fmt.Println("nested", helper()) }()
	panic(7)
}

func main() { fmt.Println(f()); g(); fmt.Println(recover()) }
