package main

import (
	"fmt"
)

type S string

func (s S) Tail() S { return s[1:] }

func main() {
	s := "héy"
	b := []byte(s)
	t := string(b)
	b[0] = 'J'
	fmt.Println(s, t, string(b), s[1], len(s), "abc"[1], "abc"[1:])
	fmt.Printf("%q %T %T %c\n", s[:2], s[0], S(s)[:1]+"x", s[0]-32)
	fmt.Println(copy(b, "ab"), b, S("abc").Tail().Tail(), string(rune(-1)), `a\n`+"\101\u00e9")
	for i, c := range S("xy") {
		s += string(c + rune(i))
	}
	fmt.Println(s)
}
