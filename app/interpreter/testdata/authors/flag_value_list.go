package main

import (
	"flag"
	"fmt"
	"strings"
)

type L []string

func (l *L) String() string     { return strings.Join(*l, "|") }
func (l *L) Set(s string) error { *l = append(*l, s); return nil }
func (*L) IsBoolFlag() bool     { return true }

func main() {
	f := flag.NewFlagSet("", flag.ContinueOnError)
	var l L
	f.Var(&l, "t", "")
	d := f.Duration("d", 0, "")
	fmt.Println(f.Parse([]string{"-t=a", "-t", "-d", "2m", "z"}))
	fmt.Println(l, &l, *d, f.Args())
}
