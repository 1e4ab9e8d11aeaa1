package main

import "fmt"

func t(s string, n int) int { fmt.Print(s, " "); return n }

func main() {
	a := []int{0, 0, 0}
	m := map[int]int{}
	a[t("i", 1)], m[t("k", 2)] = t("x", 3), t("y", 4)
	fmt.Println(a, m)
	a[t("once", 1)] += t("r", 2)
	fmt.Println(a)
	fmt.Println(t("a", 0) > 0 && t("b", 1) > 0 || t("c", 1) > 0)
	fmt.Println(struct{ A, B int }{B: t("B", 1), A: t("A", 2)})
	fmt.Println(t("p", 1) + t("q", 2)*t("r", 3))
}
