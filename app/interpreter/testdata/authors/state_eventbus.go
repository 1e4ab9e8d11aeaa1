package main

import (
	"fmt"
	"maps"
	"slices"
)

type Bus struct {
	subs map[string]map[int]func(any)
	n    int
}

func (b *Bus) On(t string, f func(any)) (off func()) {
	if b.subs[t] == nil {
		b.subs[t] = map[int]func(any){}
	}
	b.n++
	id := b.n
	b.subs[t][id] = f
	return func() { delete(b.subs[t], id) }
}

func (b *Bus) Emit(t string, v any) {
	for _, k := range slices.Sorted(maps.Keys(b.subs[t])) {
		b.subs[t][k](v)
	}
}

type Click struct{ X, Y int }

func main() {
	b := Bus{subs: map[string]map[int]func(any){}}
	off := b.On("c", func(v any) { fmt.Printf("%+v\n", v) })
	b.On("c", func(v any) { c, ok := v.(Click); fmt.Println(c, ok) })
	b.Emit("c", Click{1, 2})
	b.Emit("c", 3)
	off()
	b.Emit("c", &Click{})
	b.Emit("z", nil)
}
