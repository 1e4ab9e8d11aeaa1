package main

import (
	"fmt"
	"io"
)

type Bus struct{ hs []func(any) }

func On[E any](b *Bus, f func(E)) {
	b.hs = append(b.hs, func(v any) {
		if e, ok := v.(E); ok {
			f(e)
		}
	})
}

type Fed struct{ N int }

type Slept struct{ N int }

func (s Slept) String() string { return "zzz" }

func main() {
	var b Bus
	On(&b, func(e Fed) { fmt.Println("fed", e.N) })
	On(&b, func(e fmt.Stringer) { fmt.Println("str", e) })
	On(&b, func(e error) { fmt.Println("err", e) })
	for _, e := range []any{Fed{1}, Slept{2}, io.EOF, &Fed{3}} {
		for _, h := range b.hs {
			h(e)
		}
	}
}
