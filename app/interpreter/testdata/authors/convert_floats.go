package main

import "fmt"

func main() {
	z := 0.0
	n := z / z
	fmt.Println(1/z, -z, 1/-z, n == n, n < 1, !(n >= 1), min(n, 1), max(-z, z))
	m := map[float64]int{}
	m[n]++
	m[n]++
	m[z]++
	m[-z]++
	fmt.Println(len(m), m[0], m[n])
	var f float32
	for range 10 {
		f += 0.1
	}
	fmt.Println(f, float64(f))
	c := complex(f, 2)
	fmt.Printf("%T %v\n", c, imag(c))
	fmt.Println([1]float64{n} == [1]float64{n})
}
