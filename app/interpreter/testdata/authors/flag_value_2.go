package main

import (
	"flag"
	"fmt"
	"strings"
)

type Multi []string

func (m *Multi) String() string { return strings.Join(*m, "+") }

func (m *Multi) Set(s string) error { *m = append(*m, s); return nil }

func main() {
	var c struct {
		M Multi
		N int
	}
	fs := flag.NewFlagSet("x", flag.ContinueOnError)
	fs.Var(&c.M, "m", "")
	fs.IntVar(&c.N, "n", 1, "")
	fmt.Println(fs.Parse(strings.Fields("-m a -n 4 -m b rest")), fs.Args())
	fmt.Println(c, &c.M)
	fs.Visit(func(f *flag.Flag) { fmt.Println(f.Name, f.Value) })
}
