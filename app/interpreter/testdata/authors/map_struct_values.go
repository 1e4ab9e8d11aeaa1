package main

import "fmt"

type K struct {
	A [2]int
	S string
}

type V struct {
	N int
	L []int
}

func main() {
	k := K{S: "a"}
	m := map[K]V{k: {1, []int{1}}}
	v := m[k]
	v.N++
	m[k].L[0] = 5
	k.A[0]++
	m[k] = v
	fmt.Println(m, m[K{}].N)
	p := map[string]*V{"a": {}}
	p["a"].N++
	fmt.Println(*p["a"])
	s := map[bool]string{}
	s[true] += "x"
	s[true] += "y"
	fmt.Println(s)
	for k := range m {
		delete(m, k)
	}
	fmt.Println(len(m))
}
