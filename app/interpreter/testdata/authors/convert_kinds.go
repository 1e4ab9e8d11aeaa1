package main

import "fmt"

type A struct {
	X int `k:"a"`
}

type B struct{ X int }

type Bs []byte

type S string

func main() {
	a := A{1}
	p := (*B)(&a)
	p.X++
	fmt.Println(a, B(a))
	f := -2.9
	n := 16777217
	fmt.Println(int(f), float32(n), int8(n+200), string(rune(n)))
	fmt.Println(S(Bs("hé")), []rune(S("a\xffé")), Bs(S("x")))
	fmt.Printf("%T %T\n", S("a")+"b", Bs("ab")[1:])
}
