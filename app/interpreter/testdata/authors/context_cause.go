package main

import (
	"context"
	"fmt"
	"time"
)

type Quit struct{ Why string }

func (q Quit) Error() string { return "quit " + q.Why }

func main() {
	c, cancel := context.WithCancelCause(context.Background())
	d := make(chan struct{})
	context.AfterFunc(c, func() { close(d) })
	fmt.Println(c.Err())
	cancel(Quit{"bed"})
	<-d
	fmt.Println(c.Err(), context.Cause(c), context.Cause(c) == Quit{"bed"})
	t, stop := context.WithTimeout(context.WithoutCancel(c), 5*time.Millisecond)
	defer stop()
	select {
	case <-t.Done():
		fmt.Println(t.Err())
	case <-time.After(5 * time.Second):
		fmt.Println("late")
	}
}
