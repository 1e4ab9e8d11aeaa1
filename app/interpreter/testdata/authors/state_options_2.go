package main

import (
	"errors"
	"fmt"
)

type Bot struct {
	name  string
	tries int
	tags  []string
}

type Option func(*Bot) error

func Tries(n int) Option {
	return func(b *Bot) error {
		if n < 0 {
			return errors.New("negative")
		}
		b.tries = n
		return nil
	}
}

func Tags(t ...string) Option {
	return func(b *Bot) error { b.tags = append(b.tags, t...); return nil }
}

var def = Bot{name: "tomo", tries: 3}

func New(os ...Option) (*Bot, error) {
	b := def
	for _, o := range os {
		if err := o(&b); err != nil {
			return nil, err
		}
	}
	return &b, nil
}

func main() {
	fmt.Println(New(Tries(5), Tags("a", "b")))
	fmt.Println(New())
	fmt.Println(New(Tries(-1)))
}
