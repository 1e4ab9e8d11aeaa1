package main

import (
	"bufio"
	"bytes"
	"fmt"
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

func main() {
	s := bufio.NewScanner(strings.NewReader("a=1;;b=2;c"))
	s.Split(semi)
	for s.Scan() {
		fmt.Println(strings.Cut(s.Text(), "="))
	}
	r := bufio.NewReader(strings.NewReader("é\nz"))
	fmt.Println(r.ReadRune())
	fmt.Println(r.Peek(1))
	fmt.Println(r.ReadString('q'))
}
