package main

import (
	"errors"
	"fmt"
	"io"
)

type CodeErr struct {
	Code int
	Err  error
}

func (e *CodeErr) Error() string { return fmt.Sprintf("%d: %v", e.Code, e.Err) }

func (e *CodeErr) Unwrap() error { return e.Err }

func main() {
	err := fmt.Errorf("load: %w", &CodeErr{404, io.EOF})
	var c *CodeErr
	ok := errors.As(err, &c)
	fmt.Println(err, ok, c.Code, errors.Is(err, io.EOF))
	d, ok := errors.AsType[*CodeErr](err)
	fmt.Println(d == c, ok)
	fmt.Printf("%T\n", errors.Unwrap(err))
	var u interface{ Timeout() bool }
	fmt.Println(errors.As(err, &u))
}
