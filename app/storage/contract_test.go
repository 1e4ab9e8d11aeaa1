package storage

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tomo/chat"
	"tomo/chat/memory"
	"tomo/pluginapi"
)

// must panics on an error, which fails the test with the line.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got the error %v, want %v", got, want)
	}
}

func tempPath(t testing.TB) string { return filepath.Join(t.TempDir(), "tomo.db") }

func locksOf(path string) string { return filepath.Join(filepath.Dir(path), "locks") }

func openAt(t testing.TB, path string) *Database {
	d := must(Open(path, Leasing{Dir: locksOf(path)}))
	t.Cleanup(func() { check(d.Close()) })
	return d
}

func at(second int) time.Time { return time.UnixMilli(int64(second) * 1000) }

func message(seq int, text string) chat.Event {
	return chat.Event{Seq: seq, Time: at(seq), Kind: chat.EventMessage, Body: must(json.Marshal(pluginapi.Message{Role: pluginapi.RoleUser, Text: text}))}
}

func create(s chat.Store, origin chat.Origin) chat.Log { return must(s.Create(origin, at(0))) }

func converse(t testing.TB, s chat.Store, texts ...string) chat.Log {
	return say(t, create(s, chat.Origin{Character: "tomo"}), texts...)
}

func say(t testing.TB, l chat.Log, texts ...string) chat.Log {
	w := must(l.Lease(t.Context()))
	defer w.Release()
	last := len(must(l.Since(0)))
	var events []chat.Event
	for i, text := range texts {
		events = append(events, message(last+i+1, text))
	}
	check(w.Append(events...))
	return l
}

func find(s chat.Store, q chat.Query) (texts []string) {
	for _, said := range must(s.Search(q)) {
		texts = append(texts, said.Text)
	}
	return texts
}

// onBoth holds each implementation to the contract.
func onBoth(t *testing.T, test func(*testing.T, chat.Store)) {
	t.Run("memory", func(t *testing.T) { test(t, memory.New()) })
	t.Run("sqlite", func(t *testing.T) { test(t, openAt(t, tempPath(t))) })
}

func TestEventsComeBackInOrderWithTheirPartsApart(t *testing.T) {
	onBoth(t, func(t *testing.T, s chat.Store) {
		l := converse(t, s)
		parts := map[string][]byte{"prompt": []byte("be kind"), "": {}, "binary": {0, 0xff}}
		request := chat.Event{Seq: 2, Time: at(2), Kind: "request", Body: []byte{}, Parts: parts}
		check(must(l.Lease(t.Context())).Append(message(1, "hello"), request))
		request.Parts = nil
		wantEqual(t, must(l.Since(0)), []chat.Event{message(1, "hello"), request})
		wantEqual(t, must(l.Since(1)), []chat.Event{request})
		wantEqual(t, must(l.Since(9)), nil)
		wantEqual(t, must(l.Parts(2)), parts)
		wantEqual(t, len(must(l.Parts(1))), 0)
		if _, err := l.Parts(3); err == nil {
			t.Error("an event that was never appended has parts")
		}
		check(s.Check())
	})
}

func TestAppendOutOfSequenceStoresNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s chat.Store) {
		l := converse(t, s, "first")
		w := must(l.Lease(t.Context()))
		for _, seqs := range [][2]int{{1, 2}, {3, 4}, {2, 2}, {2, 4}} {
			if w.Append(message(seqs[0], "stray"), message(seqs[1], "stray")) == nil {
				t.Errorf("events %v were appended after event 1", seqs)
			}
		}
		wantEqual(t, len(must(l.Since(0))), 1)
		wantEqual(t, find(s, chat.Query{Words: "stray"}), nil)
		check(w.Append(message(2, "second")))
	})
}

func TestLeaseHasOneHolderAndFencesTheLast(t *testing.T) {
	onBoth(t, func(t *testing.T, s chat.Store) {
		l := converse(t, s)
		first := must(l.Lease(t.Context()))
		wantError(t, errorOf(must(s.Open(l.ID())).Lease(t.Context())), chat.ErrBusy)
		converse(t, s, "another log is free")
		first.Release()
		wantError(t, first.Append(message(1, "late")), chat.ErrFenced)
		second := must(l.Lease(t.Context()))
		first.Release()
		wantError(t, first.SaveSnapshot([]byte("late")), chat.ErrFenced)
		wantError(t, errorOf(l.Lease(t.Context())), chat.ErrBusy)
		check(second.Append(message(1, "hello")))
	})
}

func TestSnapshotIsTheLastSaved(t *testing.T) {
	onBoth(t, func(t *testing.T, s chat.Store) {
		l := converse(t, s)
		wantEqual(t, must(l.Snapshot()), nil)
		w := must(l.Lease(t.Context()))
		check(w.SaveSnapshot([]byte("old")))
		check(w.SaveSnapshot([]byte("new")))
		wantEqual(t, string(must(l.Snapshot())), "new")
		wantEqual(t, must(converse(t, s).Snapshot()), nil)
	})
}

func TestListAndLastGoByUse(t *testing.T) {
	onBoth(t, func(t *testing.T, s chat.Store) {
		wantError(t, errorOf(s.Last("tomo")), chat.ErrNoTask)
		wantError(t, errorOf(s.Open(1)), chat.ErrNoTask)
		tomo, child, timer := chat.Origin{Character: "tomo"}, chat.Origin{Character: "tomo", Parent: 1}, chat.Origin{Character: "tomo", Plugin: "timer"}
		first := create(s, tomo)
		for i, origin := range []chat.Origin{tomo, child, timer} {
			must(s.Create(origin, at(2*i+2)))
		}
		wantEqual(t, must(s.Last("tomo")).ID(), 2)
		say(t, first, "", " good\nmorning ", "later")
		wantEqual(t, must(s.Last("tomo")).ID(), 1)
		wantError(t, errorOf(s.Last("sakura")), chat.ErrNoTask)
		wantEqual(t, must(s.List()), []chat.Summary{
			{ID: 4, Origin: timer, Created: at(6), Updated: at(6)},
			{ID: 3, Origin: child, Created: at(4), Updated: at(4)},
			{ID: 1, Origin: tomo, Title: "good morning", Created: at(0), Updated: at(3), Events: 3},
			{ID: 2, Origin: tomo, Created: at(2), Updated: at(2)},
		})
	})
}

func TestSearchNeedsEveryWordAndKnowsNoOperator(t *testing.T) {
	onBoth(t, func(t *testing.T, s chat.Store) {
		const cats, dogs, chinese, japanese, mixed = "Cats and dogs", `Dogs, "not" NEAR birds`, "我喜欢小猫，不喜欢下雨", "東京タワーに行きました", "用Go语言写plugin"
		converse(t, s, cats, dogs, chinese, japanese, mixed, "北京 京都")
		for words, want := range map[string][]string{
			"DOGS": {dogs, cats}, "dogs cats": {cats}, "bird": {dogs}, "cats birds": nil,
			"猫": {chinese}, "雨": {chinese}, "喜欢": {chinese}, "喜欢小猫": {chinese}, "下雨 小猫": {chinese}, "猫小": nil, "北京都": nil,
			"タワー": {japanese}, "東京 行き": {japanese}, "go语言": {mixed}, "plugin 写": {mixed},
			"cats OR birds": nil, "dogs NOT birds": {dogs}, "NEAR(dogs birds)": {dogs}, `"cats`: {cats}, "-cats* ^dogs:": {cats},
			"": nil, ` "*" `: nil, "_all": nil, "\x00\xff": nil, strings.Repeat("dogs ", 500) + "cats": {cats},
		} {
			if got := find(s, chat.Query{Words: words}); !slices.Equal(got, want) {
				t.Errorf("%.40q found %q, want %q", words, got, want)
			}
		}
	})
}

func TestSearchKeepsToItsScopeAndLimit(t *testing.T) {
	onBoth(t, func(t *testing.T, s chat.Store) {
		first := converse(t, s, "tea 1")
		say(t, create(s, chat.Origin{Character: "さくら"}), "tea 2")
		child := say(t, create(s, chat.Origin{Character: "tomo", Parent: first.ID()}), "tea 3")
		say(t, create(s, chat.Origin{Character: "tomo", Plugin: "timer"}), "tea 4")
		say(t, first, "tea 5")
		wantEqual(t, find(s, chat.Query{Words: "tea"}), []string{"tea 5", "tea 2", "tea 1"})
		wantEqual(t, find(s, chat.Query{Words: "tea", Character: "さくら"}), []string{"tea 2"})
		wantEqual(t, find(s, chat.Query{Words: "tea", Task: child.ID()}), []string{"tea 3"})
		wantEqual(t, must(s.Search(chat.Query{Words: "tea", Limit: 1})),
			[]pluginapi.Said{{Task: first.ID(), Seq: 2, Time: at(2), Role: pluginapi.RoleUser, Text: "tea 5"}})
	})
}

func TestEraseTakesDescendantsAndLeavesTheCount(t *testing.T) {
	onBoth(t, func(t *testing.T, s chat.Store) {
		kept := converse(t, s, "shared text")
		root := converse(t, s, "secret text", "shared text")
		child := create(s, chat.Origin{Parent: root.ID()})
		grandchild := say(t, create(s, chat.Origin{Parent: child.ID()}), "secret too")
		w := must(grandchild.Lease(t.Context()))
		check(w.SaveSnapshot([]byte("secret")))
		wantError(t, s.Erase(root.ID()), chat.ErrBusy)
		wantEqual(t, len(find(s, chat.Query{Words: "text"})), 3)
		w.Release()

		check(s.Erase(root.ID()))
		check(s.Erase(root.ID()))
		wantError(t, s.Erase(99), chat.ErrNoTask)
		for _, l := range []chat.Log{root, child, grandchild} {
			wantError(t, errorOf(s.Open(l.ID())), chat.ErrNoTask)
			wantError(t, errorOf(l.Since(0)), chat.ErrNoTask)
			wantError(t, errorOf(l.Parts(1)), chat.ErrNoTask)
			wantError(t, errorOf(l.Lease(t.Context())), chat.ErrNoTask)
			wantEqual(t, must(l.Snapshot()), nil)
		}
		wantEqual(t, must(s.List())[0], chat.Summary{ID: root.ID(), Origin: chat.Origin{Character: "tomo"}, Created: at(0), Updated: at(2), Events: 2, Erased: true})
		wantEqual(t, must(s.Last("tomo")).ID(), kept.ID())
		wantEqual(t, converse(t, s, "new text").ID(), grandchild.ID()+1)
		wantEqual(t, find(s, chat.Query{Words: "text"}), []string{"new text", "shared text"})
		check(s.Check())
	})
}

func TestGoroutinesShareAStore(t *testing.T) {
	onBoth(t, func(t *testing.T, s chat.Store) {
		var group sync.WaitGroup
		for i := range 4 {
			group.Go(func() {
				l := converse(t, s)
				for n := range 40 {
					say(t, l, fmt.Sprint("note ", n))
					if n%10 == 0 {
						wantEqual(t, len(find(s, chat.Query{Words: "note", Task: l.ID()})), n+1)
					}
				}
				if i == 0 {
					check(s.Erase(l.ID()))
				}
			})
		}
		group.Wait()
		wantEqual(t, len(find(s, chat.Query{Words: "note"})), 120)
	})
}

func TestAStretchOfALogAndItsRewindsCanBeReadAlone(t *testing.T) {
	onBoth(t, func(t *testing.T, s chat.Store) {
		l, other := converse(t, s, "one", "two", "three"), converse(t, s, "elsewhere")
		rewind := chat.Event{Seq: 4, Time: at(4), Kind: chat.EventRewound, Body: []byte(`{"before":2}`)}
		check(must(l.Lease(t.Context())).Append(rewind))
		wantEqual(t, must(l.Len()), 4)
		wantEqual(t, must(l.Between(-5, 1)), []chat.Event{message(1, "one")})
		wantEqual(t, must(l.Between(2, 99)), []chat.Event{message(3, "three"), rewind})
		wantEqual(t, must(l.Rewinds()), []chat.Event{rewind})
		wantEqual(t, len(must(other.Rewinds())), 0)
		check(s.Erase(other.ID()))
		wantError(t, errorOf(other.Len()), chat.ErrNoTask)
	})
}
