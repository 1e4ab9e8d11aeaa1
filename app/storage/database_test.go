package storage

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tomo/chat"
)

func openTemp(t *testing.T) (*Database, Log) {
	dir := t.TempDir()
	d, err := Open(filepath.Join(dir, "tomo.db"), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = d.Close() })
	log, err := d.LastConversation("tomo", time.Unix(1, 0))
	if err != nil {
		t.Fatal(err)
	}
	return d, log
}

func TestLogIsAppendOnlyAndStoresEachTextOnce(t *testing.T) {
	d, log := openTemp(t)
	event := chat.Event{Kind: "request", Body: []byte("{}"), Parts: map[string][]byte{"prompt": []byte("same"), "context": nil}}
	for _, seq := range []int{1, 2, 2} {
		event.Seq = seq
		before, _ := log.Since(0)
		if err := log.Append(event); (err == nil) != (seq > len(before)) {
			t.Errorf("appending event %d after %d gave %v", seq, len(before), err)
		}
	}
	var bodies int
	if err := d.db.QueryRow("SELECT count(*) FROM bodies").Scan(&bodies); err != nil || bodies != 3 {
		t.Errorf("%d bodies, %v", bodies, err)
	}
	if _, err := d.db.Exec("UPDATE events SET kind = 'message'"); err == nil {
		t.Error("an event was changed")
	}
}

func TestNewerFormatIsRefused(t *testing.T) {
	d, _ := openTemp(t)
	if _, err := d.db.Exec("PRAGMA user_version = 99"); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(d.path, d.locks); !strings.Contains(fmt.Sprint(err), "newer Tomo") {
		t.Errorf("err = %v", err)
	}
}

func TestLastConversationIsTheOneUsedLast(t *testing.T) {
	d, first := openTemp(t)
	wantLast := func(want Log) {
		t.Helper()
		if got, err := d.LastConversation("tomo", time.Unix(9, 0)); err != nil || got.ID != want.ID {
			t.Errorf("got conversation %d, want %d: %v", got.ID, want.ID, err)
		}
	}
	second, err := d.NewConversation("tomo", time.Unix(2, 0))
	if err != nil {
		t.Fatal(err)
	}
	wantLast(second)
	if err := first.Append(chat.Event{Seq: 1, Time: time.Unix(3, 0), Kind: "request"}); err != nil {
		t.Fatal(err)
	}
	wantLast(first)
}
