package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

type Cmd struct {
	re  *regexp.Regexp
	run func([]string) (string, error)
}

var cmds = []Cmd{{regexp.MustCompile(`^add (\w+) (\d+)$`), func(m []string) (string, error) {
	a, err := strconv.Atoi(m[1])
	b, _ := strconv.Atoi(m[2])
	return fmt.Sprint(a + b), err
}},
	{regexp.MustCompile(`^say (.*)`), func(m []string) (string, error) {
		return regexp.MustCompile(`\b\w`).ReplaceAllStringFunc(m[1], strings.ToUpper), nil
	}}}

func main() {
	for l := range strings.SplitSeq("add 1 2;add x 2;say hi there;no", ";") {
		for i, c := range cmds {
			if m := c.re.FindStringSubmatch(l); m != nil {
				fmt.Println(c.run(m))
			} else {
				fmt.Println(i, "miss")
			}
		}
	}
}
