package main

import (
	"errors"
	"fmt"
	"io"
	"strconv"
)

type Code int

func (c Code) Error() string { return "code " + strconv.Itoa(int(c)) }

func (c Code) Is(t error) bool { o, ok := t.(Code); return ok && o == c/100*100 }

func (c Code) Temporary() bool { return c >= 500 }

func main() {
	for _, e := range []error{Code(404), Code(503), io.EOF} {
		w := fmt.Errorf("get: %w", e)
		var t interface{ Temporary() bool }
		fmt.Println(w, errors.Is(w, Code(400)), errors.As(w, &t) && t.Temporary())
	}
}
