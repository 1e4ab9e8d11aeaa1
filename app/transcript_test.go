package app_test

import (
	"fmt"
	"testing"

	"tomo/app"
	"tomo/pluginapi/plugintest"
)

func (w *world) page(seq int) app.Page {
	w.Helper()
	task, err := w.Task(0)
	w.must(err)
	page, err := w.Page(task, seq)
	w.must(err)
	return page
}

func TestPagesOfALongConversationLeaveOutWhatAnEditTookBack(t *testing.T) {
	w := newWorld(t)
	w.start()
	for i := range 130 {
		w.chat(fmt.Sprint("message ", i), plugintest.Say("[happy] Noted."))
	}
	first, last := w.page(1), w.page(0)
	w.equal([]any{first.Lines[0].Text, first.Last < last.First, last.Lines[len(last.Lines)-2].Text}, []any{"message 0", true, "message 129"})
	w.lacks(last.Lines[1].Text, "happy")

	w.Script(plugintest.Say("Afresh."))
	w.must(w.Edit(t.Context(), first.Lines[2].Seq, "instead"))
	for _, seq := range []int{0, 1, last.First} {
		lines := w.page(seq).Lines
		w.equal([]any{len(lines), lines[2].Text, lines[3].Text}, []any{4, "instead", "Afresh."})
	}
	recent, err := w.Recent()
	w.equal([]any{recent.Reply(), err}, []any{"Afresh.", nil})
}

func TestTheLastPageTellsWhatIsRunningAndThatItWasStopped(t *testing.T) {
	w, started, _ := waitingWorld(t, jobs("explore", "job"))
	ended := make(chan error)
	go func() { ended <- w.Send(t.Context(), "go") }()
	<-started
	running := w.page(0).Lines[1]
	w.equal([]any{running.Kind, running.Agent, running.Text}, []any{app.LineRunning, "explore", "job"})
	child, err := w.Task(running.Child)
	w.must(err)
	inside, err := w.Page(child, 0)
	w.equal([]any{inside.Lines[0].Kind, inside.Lines[0].Speaker, err}, []any{app.LinePrompt, "explore", nil})

	w.Stop()
	<-ended
	w.equal(w.page(0).Stopped, true)
}
