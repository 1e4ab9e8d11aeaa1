package main

import (
	"errors"
	"fmt"
)

type FieldErr struct{ F string }

func (f FieldErr) Error() string { return "bad " + f.F }

func check(n string, a int) (err error) {
	if n == "" {
		err = errors.Join(err, FieldErr{"name"})
	}
	if a < 0 {
		err = errors.Join(err, FieldErr{"age"})
	}
	return
}

func main() {
	fmt.Println(check("a", 1))
	err := check("", -1)
	fmt.Println(err, errors.Is(err, FieldErr{"age"}), errors.Is(err, FieldErr{"x"}))
	var f FieldErr
	errors.As(err, &f)
	fmt.Println(f.F)
	for _, e := range err.(interface{ Unwrap() []error }).Unwrap() {
		_, ok := e.(FieldErr)
		fmt.Println(ok, e)
	}
}
