package main

import (
	"bytes"
	"fmt"
	"io"
	"strings"
)

type Up struct{ io.Reader }

func (u Up) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	copy(p, bytes.ToUpper(p[:n]))
	return n, err
}

type Cnt int

func (c *Cnt) Write(p []byte) (int, error) { *c += Cnt(len(p)); return len(p), nil }

func main() {
	var c Cnt
	var b bytes.Buffer
	fmt.Println(io.Copy(io.MultiWriter(&c, &b), Up{strings.NewReader("hello")}))
	fmt.Fprintf(&c, "%04d", 1)
	fmt.Println(c, &b)
}
