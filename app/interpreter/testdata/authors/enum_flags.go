package main

import "fmt"

type Perm uint8

const (
	Read Perm = 1 << iota
	Write
	Exec
	All = Read | Write | Exec
)

func (p Perm) String() string {
	b := []byte("rwx")
	for i := range b {
		if p&(1<<i) == 0 {
			b[i] = '-'
		}
	}
	return string(b)
}

func (p *Perm) Toggle(q Perm) { *p ^= q }

func main() {
	p := All &^ Write
	fmt.Println(p, ^p, All)
	p.Toggle(Read | Write)
	fmt.Printf("%v %08b\n", p, p)
	p <<= 1
	fmt.Println(p, (p | Read).String())
}
