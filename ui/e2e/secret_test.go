package e2e

import (
	"os"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/term"
)

func TestCtrlCAtThePromptForAKeyGivesTheTerminalItsEchoBack(t *testing.T) {
	u := newUser(t)
	stateOf := func(terminal *os.File) term.State {
		state, err := term.GetState(int(terminal.Fd()))
		u.must(err)
		return *state
	}
	fresh, other, err := pty.Open()
	u.must(err)
	defer fresh.Close()
	defer other.Close()

	k := u.sitDown("model", "connect", "localhost:1", "--key")
	echoing := func() bool { return stateOf(k.Writer.(*os.File)) == stateOf(fresh) }
	k.expect("", "Key: ")
	u.await("the echo is off", func() bool { return !echoing() })
	k.expect("sk-half\x03")
	u.await("the echo is back", echoing)
	u.tomo("model", "list").prints("No model is connected")
}
