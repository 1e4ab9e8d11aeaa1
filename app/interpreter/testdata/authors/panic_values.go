package main

import (
	"fmt"
	"io"
)

type Stop struct{ N int }

type E int

func (e E) Error() string { return "E" }

func catch(v any) {
	defer func() {
		switch r := recover().(type) {
		case Stop:
			fmt.Println("stop", r.N)
		case *Stop:
			fmt.Println("ptr", r.N)
		case error:
			fmt.Printf("err %T\n", r)
		case string:
			fmt.Println("str", r)
		default:
			fmt.Println("other", r)
		}
	}()
	panic(v)
}

func main() {
	for _, v := range []any{Stop{1}, &Stop{2}, E(3), io.EOF, "s", 4.5} {
		catch(v)
	}
}
