package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"
)

func semi(d []byte, eof bool) (adv int, tok []byte, err error) {
	if i := bytes.IndexByte(d, ';'); i >= 0 {
		return i + 1, d[:i], nil
	}
	if eof && len(d) > 0 {
		return len(d), d, nil
	}
	return
}

type Slow struct{ s string }

func (r *Slow) Read(p []byte) (n int, err error) {
	if r.s == "" {
		return 0, io.EOF
	}
	p[0], r.s = r.s[0], r.s[1:]
	return 1, nil
}

func main() {
	s := bufio.NewScanner(&Slow{"a=1;b;;c=3"})
	s.Split(semi)
	for n := 1; s.Scan(); n++ {
		k, v, ok := strings.Cut(s.Text(), "=")
		fmt.Printf("%d %q %q %t\n", n, k, v, ok)
	}
	fmt.Println(s.Err())
}
