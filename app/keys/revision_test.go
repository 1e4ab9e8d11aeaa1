package keys

import (
	"path/filepath"
	"testing"

	"github.com/zalando/go-keyring"
)

func TestKeyThatAnotherProcessHasReplacedIsReadAgain(t *testing.T) {
	keyring.MockInit()
	path, getenv := filepath.Join(t.TempDir(), "keys.yaml"), func(string) string { return "a session bus" }
	window, terminal := Open(path, false, getenv), Open(path, false, getenv)
	for _, key := range []string{"revoked", "fresh"} {
		if err := terminal.Set("server", Secret{Value: key}); err != nil {
			t.Fatal(err)
		}
		if got, err := window.Get("server"); got != key || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, key)
		}
	}
}
