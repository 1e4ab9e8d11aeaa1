package main

import "fmt"

func two(n int) (int, error) {
	if n > 1 {
		return n, fmt.Errorf("e%d", n)
	}
	return n, nil
}

func main() {
	a, err := two(1)
	p, f := &err, func() int { return a }
	a, b := 5, a
	c, err := two(2)
	fmt.Println(*p, f(), b, c)
	if _, err := two(3); err != nil {
		fmt.Println(err, *p)
	}
	var i any
	var s struct{ e error }
	i, s.e = two(4)
	fmt.Println(i, s.e)
	type Ok bool
	var ok Ok
	i, ok = map[int]string{}[1]
	fmt.Printf("%q %T\n", i, ok)
}
