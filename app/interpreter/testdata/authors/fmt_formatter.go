package main

import "fmt"

type V struct{ X int }

func (v V) Format(f fmt.State, c rune) {
	w, ok := f.Width()
	fmt.Fprintf(f, "<%c %d %v %v %d>", c, w, ok, f.Flag('+'), v.X)
}

type G int

func (g G) GoString() string { return "G!" }

func main() {
	fmt.Printf("%v %+5d %s\n", V{1}, &V{2}, []V{{3}})
	fmt.Printf("%v %#v %#v\n", G(1), G(1), []G{2})
	var x struct {
		N G
		S string
	}
	fmt.Println(fmt.Sscanf("12 ab", "%d %s", &x.N, &x.S))
	fmt.Println(x)
}
