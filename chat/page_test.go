package chat_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"tomo/chat"
)

func TestEveryPageIsAStretchOfTheWholeFold(t *testing.T) {
	b := newBench(t)
	for i := range 60 {
		b.send(fmt.Sprint("message ", i))
		entries := b.open().State().Entries
		own := slices.DeleteFunc(slices.Clone(entries), func(e chat.Entry) bool { return e.Source == "" })
		var err error
		switch {
		case i%11 == 10: // the later ones take back earlier edits too
			err = b.Edit(t.Context(), b.open(), own[len(own)-i/4].Seq, "edited")
		case i%7 == 6:
			err = b.Retry(t.Context(), b.open())
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	whole := b.open().State()
	for seq := range whole.Seq + 1 {
		page, err := chat.ReadPage(b.log, seq, 10)
		want := slices.DeleteFunc(slices.Clone(whole.Entries), func(e chat.Entry) bool { return e.Seq < page.First || e.Seq > page.Last })
		if err != nil || len(want) == 0 || len(want) > 20 || !reflect.DeepEqual(page.Entries, want) {
			t.Fatalf("around %d, events %d to %d hold %+v, and not %+v: %v", seq, page.First, page.Last, page.Entries, want, err)
		}
		if seq > page.Last || seq != 0 && seq < page.First || seq == 0 && page.Last != whole.Seq {
			t.Fatalf("the page around %d is from %d to %d", seq, page.First, page.Last)
		}
	}
}
