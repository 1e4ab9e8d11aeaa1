package main

import (
	"fmt"
	"strconv"
)

func guess(s string) any {
	if i, err := strconv.ParseInt(s, 0, 64); err == nil {
		return i
	} else if f, err := strconv.ParseFloat(s, 32); err == nil {
		return float32(f)
	} else if b, err := strconv.ParseBool(s); err == nil {
		return b
	} else if u, err := strconv.Unquote(s); err == nil {
		return []rune(u)
	}
	return nil
}

func main() {
	for _, s := range []string{"0x1f", "1_000", "0.1", "T", `"é\n"`, "?"} {
		v := guess(s)
		fmt.Printf("%T %v %#v\n", v, v, v)
	}
}
