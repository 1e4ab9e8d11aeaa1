package main

import (
	"flag"
	"fmt"
	"strings"
)

type Tags []string

func (t *Tags) String() string { return strings.Join(*t, "+") }

func (t *Tags) Set(s string) error { *t = append(*t, s); return nil }

func main() {
	fs := flag.NewFlagSet("c", flag.ContinueOnError)
	var o struct {
		t Tags
		n int
	}
	fs.Var(&o.t, "t", "")
	fs.IntVar(&o.n, "n", 1, "")
	fmt.Println(fs.Parse(strings.Fields("-t a -n 4 -t b rest")))
	fmt.Println(o, fs.Args())
	fs.Visit(func(f *flag.Flag) { fmt.Println(f.Name, f.Value) })
}
