package main

import (
	"errors"
	"fmt"
	"io"
)

type E string

func (e E) Error() string { return string(e) }

const (
	A E = "a"
	B E = "b"
)

type Many []error

func (m Many) Error() string { return fmt.Sprint(len(m), " errors") }

func (m Many) Unwrap() []error { return m }

func main() {
	err := errors.Join(A, nil, Many{io.EOF, B})
	fmt.Println(err)
	fmt.Println(errors.Is(err, B), errors.Is(err, E("c")), errors.Is(err, io.EOF))
	for _, e := range err.(interface{ Unwrap() []error }).Unwrap() {
		fmt.Printf("%T %v\n", e, e == A)
	}
	fmt.Println(errors.Join(nil, nil) == nil)
}
