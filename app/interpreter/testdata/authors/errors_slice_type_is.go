package main

import (
	"errors"
	"fmt"
	"io"
	"strconv"
)

type Errs []error

func (e Errs) Error() string   { return fmt.Sprint(len(e), " errors") }
func (e Errs) Unwrap() []error { return e }

func main() {
	_, n := strconv.Atoi("z")
	var e error = Errs{io.EOF, n}
	fmt.Println(e, errors.Is(e, strconv.ErrSyntax), errors.Is(e, Errs{}))
	var l Errs
	fmt.Println(errors.As(fmt.Errorf("%w", e), &l))
	fmt.Println(l[1])
	var t interface{ Unwrap() error }
	fmt.Println(errors.As(e, &t))
	fmt.Println(t.Unwrap())
}
