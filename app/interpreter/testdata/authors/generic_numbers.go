package main

import "fmt"

type Num interface{ ~int | ~uint8 | ~float64 }

type C float64

func (c C) String() string { return fmt.Sprintf("%.1f°", float64(c)) }

func Mean[T Num](x ...T) (s T) {
	for _, v := range x {
		s += v
	}
	return s / T(len(x))
}

func Kind[T any]() string {
	var z T
	switch any(z).(type) {
	case int:
		return "int"
	case fmt.Stringer:
		return "stringer"
	case nil:
		return "nil"
	}
	return "other"
}

func main() {
	fmt.Println(Mean(1, 2), Mean(1, 2.5), Mean[uint8](200, 100), Mean(C(20), 23))
	fmt.Println(Kind[int](), Kind[C](), Kind[error](), Kind[float64]())
}
