package browser

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"sync"
	"time"

	"tomo/plugins/builtin/internal/excerpt"
)

const (
	mostNotes    = 8
	mostRequests = 500
	stillness    = 250 * time.Millisecond // after which a page has finished changing
)

// An event has the fields of all those that a tab listens to.
type event struct {
	method string

	TargetID, FrameID, RequestID string
	Type, Message, URL           string
	ErrorText, SuggestedFilename string
	Canceled                     bool
	TargetInfo                   struct{ TargetID, OpenerID, Type string }
	Request                      struct{ URL string }
	Response                     struct{ Status int }
}

// activity is what a tab's page is doing, and has done since the model last heard.
type activity struct {
	sync.Mutex
	loading  bool
	document document
	requests map[string]string // the unfinished ones' endpoints, by id
	fetches  map[string]bool   // those of them that scripts have made in this call
	changed  time.Time
	confirm  bool // the answer to a page's question
	notes    []string
}

// A document is the last request for the main frame.
type document struct {
	request, url string
	status       int
	failure      string
}

func (t *tab) onEvent(e event) {
	a := &t.activity
	a.Lock()
	defer a.Unlock()
	switch e.method {
	case "Page.frameStartedLoading", "Page.frameStoppedLoading":
		if e.FrameID == t.target {
			a.loading, a.changed = e.method == "Page.frameStartedLoading", time.Now()
		}
	case "Network.requestWillBeSent":
		a.requested(e, e.Type == "Document" && e.FrameID == t.target)
	case "Network.responseReceived":
		if e.RequestID == a.document.request {
			a.document.status = e.Response.Status
		}
	case "Network.loadingFinished", "Network.loadingFailed":
		a.finished(e, t.browser.proxy)
	case "Page.javascriptDialogOpening":
		accept := e.Type == "beforeunload" || e.Type == "alert" || e.Type == "confirm" && a.confirm
		a.confirm = a.confirm && e.Type != "confirm" // the user has allowed one
		if e.Type != "beforeunload" {
			a.note(fmt.Sprintf("A dialog (%s) was %s", e.Type, map[bool]string{true: "accepted", false: "cancelled"}[accept]), e.Message)
		}
		go func() { _ = t.call(t.life, "Page.handleJavaScriptDialog", params{"accept": accept}, nil) }() // it may have gone with its page
	case "Page.fileChooserOpened":
		a.note("The page asked for a file, and none can be given", "")
	case "Page.windowOpen":
		a.note("A pop-up was not kept; navigate to it if it is needed", e.URL)
	case "Browser.downloadWillBegin":
		a.note("A download was refused", e.SuggestedFilename)
	case "Target.targetCreated":
		if e.TargetInfo.Type == "page" {
			go t.browser.closeTarget(e.TargetInfo.TargetID)
		}
	case "Target.targetCrashed":
		t.end(errors.New("the page crashed, and its tab was closed"))
	case "Target.targetDestroyed":
		t.end(errTabClosed)
	}
}

func (a *activity) requested(e event, main bool) {
	u, err := url.Parse(e.Request.URL)
	if err != nil || u.Host == "" {
		return
	}
	if main {
		a.document = document{request: e.RequestID, url: e.Request.URL}
	}
	if a.requests == nil || len(a.requests) >= mostRequests {
		a.requests, a.fetches = map[string]string{}, map[string]bool{}
	}
	a.requests[e.RequestID] = endpoint(u)
	if e.Type == "XHR" || e.Type == "Fetch" {
		a.fetches[e.RequestID] = true
	}
}

func (a *activity) finished(e event, p *proxy) {
	if e.ErrorText != "" && !e.Canceled {
		why := p.failure(a.requests[e.RequestID])
		switch {
		case e.RequestID == a.document.request && why != "":
			a.document.failure = why
		case e.RequestID == a.document.request:
			a.document.failure = "the browser reports " + e.ErrorText
		case why != "":
			a.note("A part of the page was not loaded from "+a.requests[e.RequestID], why)
		}
	}
	if a.fetches[e.RequestID] {
		a.changed = time.Now()
	}
	delete(a.requests, e.RequestID)
	delete(a.fetches, e.RequestID)
}

// note keeps a line for the next result, where it counts as the page's text.
func (a *activity) note(what, detail string) {
	line := excerpt.Line(what, 400)
	if detail != "" {
		line += ": " + excerpt.Line(detail, 500)
	}
	if len(a.notes) < mostNotes && !slices.Contains(a.notes, line) {
		a.notes = append(a.notes, line)
	}
}

func (a *activity) with(f func()) {
	a.Lock()
	defer a.Unlock()
	f()
}

// act does something to the page, and waits for what comes of it.
func (t *tab) act(ctx context.Context, action func() error) error {
	a := &t.activity
	a.with(func() { clear(a.fetches) })
	deadline := time.Now().Add(t.browser.patience.load)
	if err := action(); err != nil {
		return err
	}
	a.with(func() { a.changed = time.Now() })
	return t.settle(ctx, deadline)
}

// settle waits until the page has loaded and is still. At the deadline it stops the
// loading, since the browser holds back commands while a server has not answered.
func (t *tab) settle(ctx context.Context, deadline time.Time) error {
	ctx, cancel := within(ctx, t.life)
	defer cancel()
	a := &t.activity
	for loaded := time.Now(); ; {
		var loading, still bool
		a.with(func() { loading, still = a.loading, len(a.fetches) == 0 && time.Since(a.changed) > stillness })
		switch now := time.Now(); {
		case loading && now.After(deadline):
			a.with(func() {
				a.loading = false
				a.note(fmt.Sprintf("The page was still loading after %v, and was stopped", t.browser.patience.load), "")
			})
			return t.call(ctx, "Page.stopLoading", nil, nil)
		case loading:
			loaded = now
		case still || now.Sub(loaded) > t.browser.patience.settle:
			return nil
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// ready waits for a page that has begun to load by itself.
func (t *tab) ready(ctx context.Context) error {
	t.activity.with(func() { clear(t.activity.fetches) })
	return t.settle(ctx, time.Now().Add(t.browser.patience.load))
}
