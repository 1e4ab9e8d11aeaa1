package main

import (
	"fmt"
	"io"
)

type W struct{ got []string }

func (w *W) Write(p []byte) (int, error) { w.got = append(w.got, "W"+string(p)); return len(p), nil }

func (w *W) WriteString(s string) (int, error) { w.got = append(w.got, "S"+s); return len(s), nil }

func (w *W) Close() error { return io.ErrClosedPipe }

func main() {
	w := &W{}
	var x io.Writer = w
	io.WriteString(x, "a")
	fmt.Fprint(x, "b")
	if c, ok := x.(io.Closer); ok {
		fmt.Println(c.Close())
	}
	_, ok := x.(io.Reader)
	fmt.Println(w.got, ok, x.(*W) == w)
}
