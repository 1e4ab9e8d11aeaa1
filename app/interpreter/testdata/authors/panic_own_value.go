package main

import (
	"fmt"
	"io"
)

type Abort struct{ Code int }

func guard(err *error) {
	switch r := recover().(type) {
	case nil:
	case Abort:
		*err = fmt.Errorf("abort %d", r.Code)
	case error:
		*err = r
	default:
		*err = fmt.Errorf("%T", r)
	}
}

func run(v any) (n int, err error) {
	defer guard(&err)
	n = 1
	if v != nil {
		panic(v)
	}
	return 2, nil
}

func main() {
	for _, v := range []any{nil, Abort{3}, &Abort{}, io.EOF, 1.5} {
		fmt.Println(run(v))
	}
}
