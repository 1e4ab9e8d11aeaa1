package main

import "fmt"

type Mood int

const (
	Calm Mood = iota
	Happy
	_
	Sad
)

var names = [...]string{Calm: "calm", Happy: "happy", Sad: "sad"}

func (m Mood) String() string {
	if int(m) < len(names) && names[m] != "" {
		return names[m]
	}
	return fmt.Sprintf("Mood(%d)", m)
}

func main() {
	for m := range Sad + 2 {
		fmt.Printf("%v %d %q %6s|\n", m, m, m, m)
	}
	fmt.Println([]Mood{Sad, Calm}, map[Mood]int{Sad: 1, Happy: 2})
	fmt.Printf("%+v\n", struct{ A, b Mood }{Happy, Happy})
}
