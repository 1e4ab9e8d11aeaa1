package main

import (
	"fmt"
	"io"
)

func two(n int) (int, error) {
	if n < 0 {
		return 0, io.EOF
	}
	return n, nil
}

func f(n int) (v int, err error) {
	get := func() error { return err }
	w, err := two(n)
	if v, err := two(5); err == nil {
		w += v
	}
	fmt.Println(get())
	return w, err
}

func main() {
	fmt.Println(f(-1))
	fmt.Println(f(1))
	for i := 0; i < 2; i++ {
		i := i * 5
		var z int
		z += i + 1
		i++
		fmt.Println(i, z)
	}
	x := 1
	{
		x, y := x+1, x
		var f = func() int { return x }
		{
			x := f() * 10
			fmt.Println(x, y)
		}
	}
	switch x := any(x).(type) {
	case int:
		{
			x := x + 1
			fmt.Println(x)
		}
	}
	fmt.Println(x)
}
