package main

import (
	"fmt"
	"strconv"
)

type Mood int

const (
	Calm Mood = iota
	Glad
	Sad
)

func (m Mood) String() string {
	if m > Sad {
		return "Mood(" + strconv.Itoa(int(m)) + ")"
	}
	return [...]string{"calm", "glad", "sad"}[m]
}

type S struct {
	M Mood
	m Mood
	P []Mood
}

func main() {
	fmt.Println(Calm, Sad+1, []Mood{1, 2}, map[Mood]Mood{2: 0, 1: 1})
	fmt.Printf("%d %s %q %x %6v|%#v %T\n", Glad, Glad, Glad, Glad, Glad, Glad, Glad)
	fmt.Printf("%+v\n", S{1, 2, []Mood{0}})
}
