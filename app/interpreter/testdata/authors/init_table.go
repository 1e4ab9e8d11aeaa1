package main

import (
	"fmt"
)

var order []string
var table = map[string]func(int) int{"dbl": dbl, "off": func(n int) int { return n + off }}
var first = table["off"](1)
var off, name = pair()
var cfg = struct {
	P *int
	N [size]int
}{P: &off}

const size = len(word) - 1
const word = "abc"

func pair() (int, string) { order = append(order, "pair"); return 40, "n" }

func dbl(n int) int { return n * 2 }

func init() { order = append(order, "init"); off++ }

func main() { fmt.Println(order, first, off, name, *cfg.P, cfg.N, table["dbl"](table["off"](0))) }
