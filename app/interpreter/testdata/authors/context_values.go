package main

import (
	"context"
	"fmt"
)

type userKey struct{}

type reqKey struct{}

type k int

type User struct{ N string }

func main() {
	c := context.WithValue(context.Background(), userKey{}, &User{"a"})
	c = context.WithValue(c, reqKey{}, 7)
	c = context.WithValue(c, k(1), "k")
	fmt.Println(c.Value(userKey{}).(*User).N, c.Value(reqKey{}), c.Value(k(1)), c.Value(1))
	_, ok := c.Value(reqKey{}).(*User)
	fmt.Println(ok)
}
