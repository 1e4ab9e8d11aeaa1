package main

import (
	"bufio"
	"fmt"
	"io"
)

type W struct{ n int }

func (w *W) Write(p []byte) (int, error) {
	fmt.Printf("write %q\n", p)
	w.n += len(p)
	return len(p), nil
}

func (w *W) WriteString(s string) (int, error) { fmt.Println("string", s); return len(s), nil }

type WF func([]byte) (int, error)

func (f WF) Write(p []byte) (int, error) { return f(p) }

func main() {
	w := &W{}
	io.WriteString(w, "a")
	io.WriteString(WF(w.Write), "b")
	fmt.Fprint(io.MultiWriter(w, WF(w.Write)), 1, 2)
	b := bufio.NewWriter(w)
	b.WriteByte('z')
	fmt.Println(b.Buffered())
	b.Flush()
	fmt.Println(w.n)
}
