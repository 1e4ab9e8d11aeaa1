package chat_test

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"tomo/chat"
	"tomo/pluginapi"
)

// answerWith has the model say one thing, or fail.
func (b *bench) answerWith(text string, err error) (restore func()) {
	usual := b.Wiring.Model
	b.Wiring.Model = func(ctx context.Context, p chat.Purpose) (chat.Model, error) {
		model, _ := usual(ctx, p)
		model.Provider.Stream = func(_ context.Context, req pluginapi.ModelRequest, _ func(pluginapi.Delta)) (pluginapi.ModelReply, error) {
			b.requests = append(b.requests, req)
			return pluginapi.ModelReply{Message: pluginapi.Message{Text: text}}, err
		}
		return model, nil
	}
	return func() { b.Wiring.Model = usual }
}

// pictureCounts says how many each request held.
func (b *bench) pictureCounts() (counts []int) {
	for _, req := range b.requests {
		n := 0
		for _, m := range req.Messages {
			n += len(m.Pictures)
		}
		counts = append(counts, n)
	}
	return counts
}

func (b *bench) wantOnlyTheHash(p pluginapi.Picture, captures int) {
	b.t.Helper()
	events, _ := b.log.Since(0)
	for _, e := range events {
		if parts, _ := b.log.Parts(e.Seq); parts[p.Hash] != nil || bytes.Contains(e.Body, []byte(`"data"`)) {
			b.t.Errorf("event %d holds the picture", e.Seq)
		}
	}
	logged := slices.ContainsFunc(events, func(e chat.Event) bool { return bytes.Contains(e.Body, []byte(p.Hash)) })
	if audit, err := chat.Verify(b.log); err != nil || audit.Fleeting != captures || !logged || len(p.Data) == 0 {
		b.t.Errorf("logged: %v, audit %+v: %v", logged, audit, err)
	}
}

func TestGlimpseGoesWithOneRequestAndIsNotStored(t *testing.T) {
	b := newBench(t)
	b.Agent.Tools[0].Run = func(ctx context.Context, _ []byte) (string, error) { return "Here.", pluginapi.Glimpse(ctx, pennant()) }
	b.send("work")
	if err := b.Retry(t.Context(), b.open()); err != nil {
		t.Fatal(err)
	}
	b.send("work")
	if got := b.pictureCounts(); !slices.Equal(got, []int{0, 2, 0, 0, 2}) {
		t.Errorf("the requests held %v pictures", got)
	}
	if text := b.requests[2].Messages[2].Text; !strings.Contains(text, "is not kept") {
		t.Errorf("the model is not told of the gap: %q", text)
	}
	b.wantOnlyTheHash(b.requests[1].Messages[2].Pictures[0], 4)
}

func TestRemarkThatComesToNothingLeavesTheConversationAsItWas(t *testing.T) {
	down := errors.New("the server is down")
	for reply, failure := range map[string]error{"[pass]": nil, "[happy] [PASS] Nothing new.": nil, "[calm] Pass.": nil, "": nil, "Hel": down} {
		b := newBench(t)
		b.send("One.", "Two.")
		restore := b.answerWith(reply, failure)
		if spoke, err := b.Remark(t.Context(), b.open(), pluginapi.Remark{Reason: "Look.", Picture: pennant()}); spoke || !errors.Is(err, failure) {
			t.Errorf("%q: spoke is %v: %v", reply, spoke, err)
		}
		restore()
		if s := b.open().State(); len(s.Entries) != 4 || s.Unfinished || s.Entries[s.Turn.Start].Text != "Two." {
			t.Errorf("%q leaves %+v", reply, s)
		}
		if err := b.Retry(t.Context(), b.open()); err != nil || len(b.requests[3].Messages) != 3 {
			t.Errorf("%q: a retry does not answer the user's last message: %v", reply, err)
		}
		b.wantOnlyTheHash(b.requests[2].Messages[4].Pictures[0], 1)
	}
}

func TestSpokenRemarkStaysWithoutItsPicture(t *testing.T) {
	b := newBench(t)
	b.answerWith("I hope that your tests pass.", nil)
	if spoke, err := b.Remark(t.Context(), b.open(), pluginapi.Remark{Reason: "Look.", Picture: pennant()}); !spoke || err != nil {
		t.Fatalf("spoke is %v: %v", spoke, err)
	}
	b.send("So do I.")
	if got := b.pictureCounts(); !slices.Equal(got, []int{1, 0}) || len(b.requests[1].Messages) != 3 {
		t.Errorf("the requests held %v pictures", got)
	}
	b.wantOnlyTheHash(b.requests[0].Messages[0].Pictures[0], 1)
}
