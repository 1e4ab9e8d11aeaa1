package main

import (
	"fmt"
)

var a, b = t("a", c+1), t("b", get())
var c = t("c", 2)
var d = t("d", 5)
var _ = t("blank", T{}.M())
var e, ok = map[int]int{2: 8}[c]

type T struct{}

func (T) M() int { return e }

func get() int { return d * 2 }

func t(s string, n int) int { fmt.Println(s, n); return n }

func init() { fmt.Println("i1", a); a++ }

func init() { fmt.Println("i2", a) }

func main() { fmt.Println(a, b, c, d, e, ok) }
