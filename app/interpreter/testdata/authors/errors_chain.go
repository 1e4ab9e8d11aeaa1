package main

import (
	"errors"
	"fmt"
	"io"
)

var ErrGone = errors.New("gone")

type OpErr struct {
	Op  string
	Err error
}

func (e *OpErr) Error() string { return e.Op + ": " + e.Err.Error() }

func (e *OpErr) Unwrap() error { return e.Err }

func main() {
	err := fmt.Errorf("top: %w", &OpErr{"a", &OpErr{"b", ErrGone}})
	for e := err; e != nil; e = errors.Unwrap(e) {
		fmt.Printf("%T %v\n", e, e)
	}
	var o *OpErr
	ok := errors.As(err, &o)
	fmt.Println(ok, o.Op, errors.Is(err, ErrGone), errors.Is(err, io.EOF))
	o2, ok := errors.AsType[*OpErr](err)
	fmt.Println(o2 == o, ok)
}
