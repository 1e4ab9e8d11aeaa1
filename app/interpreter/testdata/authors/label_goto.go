package main

import "fmt"

func main() {
	var fs []func() int
	i := 0
again:
	v := i * i
	fs = append(fs, func() int { return v })
	if i++; i < 3 {
		goto again
	}
outer:
	for _, f := range fs {
	sw:
		switch n := f(); n {
		case 0:
			continue outer
		case 1:
			for {
				select {
				default:
					break sw
				}
			}
		default:
			fmt.Println("end", n)
			break outer
		}
		fmt.Println("after", f())
	}
}
