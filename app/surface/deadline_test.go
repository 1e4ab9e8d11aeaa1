package surface

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"tomo/app/lane"
	"tomo/chat"
	"tomo/pluginapi"
)

// watchedOwner counts the times that its plugin would be evicted.
func watchedOwner() (Owner, chan error) {
	stuck := make(chan error, 9)
	return Owner{Lane: lane.New(lane.Options{
		Explain: func(r any) error { return fmt.Errorf("panic: %v", r) },
		Faulted: func(error) {},
		Stuck:   func(err error) { stuck <- err },
	})}, stuck
}

func nap() { time.Sleep(7 * time.Second) }

func TestStopEvictsOnlyAToolThatIgnoresItsContext(t *testing.T) {
	for evictions, handler := range []any{nap, func(context.Context) { nap() }} {
		synctest.Test(t, func(t *testing.T) {
			owner, stuck := watchedOwner()
			e, err := admitTool(pluginapi.Tool{Name: "nap", Handler: handler}, owner)
			if err != nil {
				t.Fatal(err)
			}
			ctx, stop := context.WithCancel(t.Context())
			time.AfterFunc(time.Second, stop)
			start := time.Now()
			if _, err := e.Value.(chat.Tool).Run(ctx, nil); !errors.Is(err, context.Canceled) || time.Since(start) != time.Second {
				t.Errorf("after %v: %v", time.Since(start), err)
			}
			if owner.Lane.Drain(t.Context()); len(stuck) != evictions {
				t.Errorf("a %T was reported stuck %d times", handler, len(stuck))
			}
		})
	}
}

func TestCommandAndContextProviderMayTakeSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		owner, stuck := watchedOwner()
		owner.Log = func(string, ...any) {}
		command := guardCommand(pluginapi.Command{Run: func(string) (string, error) { nap(); return "", nil }}, owner)
		_, ran := command.Run(t.Context(), "")
		e, admitted := admitContextProvider(pluginapi.ContextProvider{ID: "c", Build: func(pluginapi.ContextRequest) (string, error) { nap(); return "", nil }}, owner)
		_, built := e.Value.(chat.ContextSource).Build(t.Context(), pluginapi.ContextRequest{})
		if err := errors.Join(ran, admitted, built); err != nil || len(stuck) > 0 {
			t.Errorf("reported stuck %d times: %v", len(stuck), err)
		}
	})
}
