package main

import (
	"bytes"
	"fmt"
	"io"
	"sync"
)

type Page struct {
	title string
	bytes.Buffer
	sync.Mutex
}

func (p *Page) Line(s string) { p.Lock(); defer p.Unlock(); p.WriteString(s + "\n") }

func main() {
	p := &Page{title: "t"}
	p.Line("one")
	fmt.Fprintf(p, "%03d", 7)
	fmt.Println(p.Len(), p)
	var l sync.Locker = p
	l.Lock()
	fmt.Println(p.TryLock())
	l.Unlock()
	b, err := io.ReadAll(p)
	fmt.Printf("%q %v %d\n", b, err, p.Len())
}
