package main

import (
	"bytes"
	"fmt"
	"io"
	"strings"
)

type up struct {
	r io.Reader
	n int
}

func (u *up) Read(p []byte) (n int, err error) {
	n, err = u.r.Read(p[:min(len(p), 4)])
	copy(p, bytes.ToUpper(p[:n]))
	u.n += n
	return
}

func main() {
	u := &up{r: strings.NewReader("hello little friend")}
	var side bytes.Buffer
	b, err := io.ReadAll(io.TeeReader(io.LimitReader(u, 10), &side))
	fmt.Println(string(b), err, u.n, side.Len())
	b, _ = io.ReadAll(io.MultiReader(u, &side))
	fmt.Println(string(b), u.n)
}
