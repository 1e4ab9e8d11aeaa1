package main

import (
	"fmt"
	"regexp"
)

var re = regexp.MustCompile(`(?P<n>\d+)(?P<u>[hm])`)

func main() {
	s := "in 2h then 15m"
	for _, m := range re.FindAllStringSubmatch(s, -1) {
		fmt.Println(m, m[re.SubexpIndex("u")])
	}
	c := 0
	fmt.Println(re.ReplaceAllStringFunc(s, func(x string) string { c++; return fmt.Sprint(c, ":", x) }))
	fmt.Println(re.ReplaceAllString(s, "${u}=$n"), re.FindStringIndex(s), re.Split(s, -1))
	_, err := regexp.Compile("a(")
	fmt.Println(err)
}
