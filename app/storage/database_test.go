package storage

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"tomo/chat"
)

func openTemp(t *testing.T) (*Database, Log) {
	dir := t.TempDir()
	d, err := Open(filepath.Join(dir, "tomo.db"), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = d.Close() })
	log, err := d.LastConversation("tomo")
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
