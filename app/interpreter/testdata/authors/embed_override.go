package main

import "fmt"

type Base struct{ ID int }

func (b Base) Name() string { return "base" }

func (b Base) Hello() string { return "hi " + b.Name() }

func (b *Base) Bump() { b.ID++ }

type Mid struct {
	Base
	ID string
}

func (Mid) Name() string { return "mid" }

type Top struct{ *Mid }

func main() {
	t := Top{&Mid{Base{1}, "m"}}
	t.Bump()
	fmt.Println(t.Name(), t.Hello(), t.ID, t.Base.ID)
	for _, v := range []any{t, *t.Mid, t.Mid, t.Base} {
		b, ok := v.(interface{ Bump() })
		if ok {
			b.Bump()
		}
		fmt.Println(ok, t.Base.ID)
	}
}
