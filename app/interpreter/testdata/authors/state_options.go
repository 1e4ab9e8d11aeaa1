package main

import (
	"fmt"
	"time"
)

type Cfg struct {
	Name string
	Wait time.Duration
	Tags []string
}

type Opt func(*Cfg) error

func Wait(d time.Duration) Opt {
	return func(c *Cfg) error {
		if d < 0 {
			return fmt.Errorf("bad wait %v", d)
		}
		c.Wait = d
		return nil
	}
}

func Tags(t ...string) Opt { return func(c *Cfg) error { c.Tags = append(c.Tags, t...); return nil } }

func New(os ...Opt) (*Cfg, error) {
	c := &Cfg{Name: "x"}
	for _, o := range os {
		if err := o(c); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func main() {
	fmt.Println(New())
	fmt.Println(New(Wait(time.Minute), Tags("a", "b"), Tags()))
	fmt.Println(New(Wait(-5)))
}
