package storage

import (
	"bytes"
	"crypto/sha256"
	"os"
	"runtime"
	"testing"
	"time"

	"tomo/chat"
)

// formatOne makes a database as the first format had it, with one conversation.
func formatOne(t *testing.T, texts ...string) (path string) {
	path = tempPath(t)
	db := must(connect(path, "rwc"))
	check(migrate(db, path, []string{"migrations/history/001.sql"}))
	put := func(data []byte) []byte {
		hash := sha256.Sum256(data)
		must(db.Exec("INSERT OR IGNORE INTO bodies VALUES (?, ?)", hash[:], data))
		return hash[:]
	}
	must(db.Exec("INSERT INTO conversations VALUES (7, 'tomo', 0)"))
	for i, text := range texts {
		e := message(i+1, text)
		must(db.Exec("INSERT INTO events VALUES (7, ?, ?, 'message', ?)", e.Seq, e.Time.UnixMilli(), put(e.Body)))
	}
	must(db.Exec("INSERT INTO parts VALUES (7, 1, 'prompt', ?)", put([]byte("be kind"))))
	check(db.Close())
	return path
}

func TestFormatOneOpensWhole(t *testing.T) {
	d := openAt(t, formatOne(t, "good morning", "早上好", "good morning"))
	l := must(d.Last("tomo"))
	wantEqual(t, must(l.Since(0)), []chat.Event{message(1, "good morning"), message(2, "早上好"), message(3, "good morning")})
	wantEqual(t, must(l.Parts(1)), map[string][]byte{"prompt": []byte("be kind")})
	wantEqual(t, must(d.List()), []chat.Summary{{ID: 7, Origin: chat.Origin{Character: "tomo"}, Title: "good morning", Created: at(0), Updated: at(3), Events: 3}})
	wantEqual(t, must(l.Rewinds()), nil) // which needs the index of format 3
	say(t, l, "晚上好")
	wantEqual(t, find(d, chat.Query{Words: "好"}), []string{"晚上好", "早上好"})
	wantEqual(t, converse(t, d).ID(), 8)
	check(d.Check())
	if _, err := d.pool.Exec("UPDATE events SET kind = 'retry'"); err == nil {
		t.Error("an event was changed")
	}
}

func TestOnlyAnExistingDatabaseIsBackedUpAndOnlyForItsOwner(t *testing.T) {
	fresh := openAt(t, tempPath(t))
	wantEqual(t, must(startingWith(fresh.path+backupMark)), nil)

	backup := openAt(t, formatOne(t, "hello")).path + ".format-1.bak"
	if runtime.GOOS != "windows" {
		wantEqual(t, must(os.Stat(backup)).Mode().Perm(), 0o600)
	}
	db := must(connect(backup, "ro"))
	wantEqual(t, must(format(db, 1)), 1)
	check(db.Close())
	wantEqual(t, find(openAt(t, backup), chat.Query{Words: "hello"}), []string{"hello"})
}

func TestNewerFormatIsRefusedUntouched(t *testing.T) {
	for name, leave := range map[string]func(path string){
		"closed": func(path string) {
			d := openAt(t, path)
			must(d.pool.Exec("PRAGMA user_version = 99"))
			check(d.Close())
		},
		"killed": func(path string) { startChild(t, path, time.Hour).do("sql PRAGMA user_version = 99").kill() },
	} {
		path := tempPath(t)
		leave(path)
		before := must(os.ReadFile(path))
		wantFailure(t, errorOf(Open(path, Leasing{})), path, "format 99, from a newer Tomo")
		if !bytes.Equal(before, must(os.ReadFile(path))) {
			t.Errorf("the file of a newer Tomo that was %s has changed", name)
		}
	}
}
