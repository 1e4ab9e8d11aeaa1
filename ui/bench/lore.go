package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"tomo/app/character/loose"
	"tomo/app/character/lore"
	"tomo/app/character/macro"
)

// lore measures a lorebook of 5,000 entries, each with three keys and a paragraph.
func (l *lab) lore() ([]row, error) {
	var entries, keys []string
	for i := range 5000 {
		own := []string{fmt.Sprint("place", i), fmt.Sprint("the road to ", i), fmt.Sprint("第", i, "村")}
		keys = append(keys, own...)
		entries = append(entries, fmt.Sprintf(`{"keys": ["%s"], "content": "%s"}`, strings.Join(own, `", "`), strings.Repeat("{{char}} was there once. ", 16)))
	}
	file := []byte(`{"entries": [` + strings.Join(entries, ",") + `]}`)
	scope := &macro.Scope{Char: "Mika", Chance: rand.New(rand.NewPCG(1, 1))}
	message := strings.Repeat("We walked a long way and talked about the weather. ", 12) + "Where is place4000?"
	timed := func(work func() error) func() (time.Duration, error) {
		return func() (time.Duration, error) {
			began := time.Now()
			err := work()
			return time.Since(began), err
		}
	}
	var book lore.Book
	ms, err := medians(9, timed(func() error {
		doc, err := loose.Parse(file)
		book = lore.Book{}
		book.Add(doc, scope)
		return err
	}), timed(func() error { return json.Unmarshal(file, new(any)) }), timed(func() error {
		if book.Recall(lore.Talk{Recent: []lore.Message{{Text: message}}}, scope) == "" {
			return errors.New("nothing was recalled")
		}
		return nil
	}), timed(func() error {
		found := 0
		for _, key := range keys {
			if strings.Contains(message, key) {
				found++
			}
		}
		if found == 0 {
			return errors.New("the message holds no key")
		}
		return nil
	}))
	if err != nil {
		return nil, err
	}
	return []row{
		{"Read a lorebook of 5,000 entries", "ms", ms[0], ms[1], "decoding its JSON", "3x"},
		{"Find its lore for a request", "ms", ms[2], ms[3], "seeking each key once in the message", "4x"},
	}, nil
}
