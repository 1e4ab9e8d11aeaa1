package main

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

func main() {
	var b strings.Builder
	w := 0
	for _, f := range strings.FieldsFunc("héllo, 世界! a small friend-ly pet", func(r rune) bool { return !unicode.IsLetter(r) }) {
		n := utf8.RuneCountInString(f)
		if w += n; w > 8 {
			b.WriteByte('\n')
			w = n
		}
		r := []rune(f)
		r[0] = unicode.ToUpper(r[0])
		b.WriteString(string(r))
	}
	for l := range strings.Lines(b.String()) {
		fmt.Printf("%q %d\n", l, len(l))
	}
}
