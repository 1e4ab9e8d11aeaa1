package main

import (
	"context"
	"fmt"
	"io"
	"time"
)

type k1 struct{}

type k2 struct{}

type User struct{ N string }

func main() {
	c := context.WithValue(context.WithValue(context.Background(), k1{}, &User{"a"}), k2{}, 5)
	u, ok := c.Value(k1{}).(*User)
	fmt.Println(u, ok, c.Value(k2{}), c.Value(struct{}{}))
	d, cancel := context.WithCancelCause(c)
	done := make(chan struct{})
	context.AfterFunc(d, func() { close(done) })
	cancel(io.EOF)
	<-done
	fmt.Println(d.Err(), context.Cause(d))
	t, stop := context.WithTimeout(c, time.Millisecond)
	defer stop()
	<-t.Done()
	fmt.Println(t.Err())
}
