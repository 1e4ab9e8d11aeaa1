package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"tomo/plugins/builtin/internal/tail"
)

const (
	// lastWithHandshake is the last version of the protocol that opens with "initialize".
	lastWithHandshake = "2025-11-25"

	mostTools          = 1000
	longestDescription = 4000
	longestError       = 2000
)

var errHungUp = errors.New("it closed the connection")

// A link is one run of a server's program, or one session with a server on the web.
type link struct {
	session *sdk.ClientSession
	secrets *strings.Replacer
	brief   time.Duration

	life   context.Context // whose cause says why the link ended
	end    context.CancelCauseFunc
	parted chan struct{} // closed when the session is over
	closed chan struct{} // closed when nothing is left running

	meter  meter
	output tail.Buffer
	status atomic.Int32 // of the last HTTP response
	stale  atomic.Bool  // the server has said that its tools changed
}

// A dialer makes links to one server.
type dialer struct {
	config  config // with its variables filled in
	secrets *strings.Replacer
	brief   time.Duration
	life    context.Context
}

// dial finds out what the server speaks. It tries the handshake before the newest
// protocol, since older servers exit or fall silent at that one's first message.
func (d dialer) dial(ctx context.Context) (*link, error) {
	l, err := d.try(ctx, lastWithHandshake)
	if err == nil {
		return l, nil
	}
	status, first := int(l.status.Load()), l.explain(err)
	// It is there and has said no, so a silence must not keep that from the user for long.
	ctx, cancel := context.WithTimeout(ctx, 5*d.brief)
	defer cancel()
	if answered(err) || status == http.StatusBadRequest {
		if l, err := d.try(ctx, ""); err == nil {
			return l, nil
		}
	}
	if d.config.Type == overHTTP && slices.Contains([]int{http.StatusBadRequest, http.StatusNotFound, http.StatusMethodNotAllowed}, status) {
		d.config.Type = overSSE
		if l, err := d.try(ctx, lastWithHandshake); err == nil {
			return l, nil
		}
	}
	return nil, first
}

// try returns a link even when it fails: one that is closed, and can explain the error.
func (d dialer) try(ctx context.Context, version string) (_ *link, err error) {
	l := &link{secrets: d.secrets, brief: d.brief, parted: make(chan struct{}), closed: make(chan struct{})}
	l.life, l.end = context.WithCancelCause(d.life)
	l.meter.end = l.end
	l.meter.renew()

	var transport sdk.Transport
	if d.config.Type == overStdio {
		transport, err = l.startProgram(ctx, d.config)
	} else {
		transport, err = l.reachRemote(d.config)
	}
	if err != nil {
		l.end(err)
		return l, err
	}
	client := sdk.NewClient(&sdk.Implementation{Name: "tomo", Version: "1"}, &sdk.ClientOptions{
		Capabilities:           &sdk.ClientCapabilities{},
		MultiRoundTrip:         &sdk.MultiRoundTripOptions{Disabled: true}, // it would send a call again
		ToolListChangedHandler: func(context.Context, *sdk.ToolListChangedRequest) { l.stale.Store(true) },
	})
	l.session, err = await(ctx, func() (*sdk.ClientSession, error) {
		// An SSE stream lasts as long as this context.
		session, err := client.Connect(l.life, transport, &sdk.ClientSessionOptions{ProtocolVersion: version})
		go l.watch(session)
		return session, err
	})
	if err != nil {
		l.close(err)
	}
	return l, err
}

// watch has the link and its session, which may be nil, end together.
func (l *link) watch(session *sdk.ClientSession) {
	defer close(l.parted)
	if session != nil {
		context.AfterFunc(l.life, func() { _ = session.Close() })
		l.end(cmp.Or(session.Wait(), errHungUp))
	}
}

func (l *link) alive() bool { return l != nil && l.life.Err() == nil }

func (l *link) close(cause error) {
	l.end(cause)
	<-l.closed
}

// await returns when ctx ends even if f does not, as when a program has stopped reading.
// Closing the link then frees f.
func await[T any](ctx context.Context, f func() (T, error)) (zero T, _ error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = f()
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return zero, cmp.Or(context.Cause(ctx), err)
		}
		return result, nil
	case <-ctx.Done():
		return zero, context.Cause(ctx)
	}
}

// list returns the server's tools, from all its pages, by name.
func (l *link) list(ctx context.Context) ([]listedTool, error) {
	l.stale.Store(false)
	l.meter.renew()
	return await(ctx, func() (tools []listedTool, _ error) {
		for tool, err := range l.session.Tools(ctx, nil) {
			if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && refusal.Code == jsonrpc.CodeMethodNotFound {
				break // it has only prompts or resources
			} else if err != nil {
				return nil, err
			} else if len(tools) == mostTools {
				return nil, fmt.Errorf("it lists more than %d tools", mostTools)
			}
			tools = append(tools, listedTool{tool.Name, cut(cmp.Or(tool.Description, tool.Title), longestDescription), repairSchema(tool.InputSchema)})
		}
		slices.SortStableFunc(tools, func(a, b listedTool) int { return strings.Compare(a.Name, b.Name) })
		return slices.CompactFunc(tools, func(a, b listedTool) bool { return a.Name == b.Name }), nil
	})
}

func (l *link) call(ctx context.Context, tool string, arguments map[string]any) (*sdk.CallToolResult, error) {
	l.meter.renew()
	if arguments == nil {
		arguments = map[string]any{}
	}
	// The SDK may go on trying to resume a stream, and an answer may be just ahead of the end.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(l.life, func() { time.AfterFunc(l.brief, cancel) })()
	return await(ctx, func() (*sdk.CallToolResult, error) {
		return l.session.CallTool(ctx, &sdk.CallToolParams{Name: tool, Arguments: arguments})
	})
}

// ping returns nil if the server says anything at all in a moment.
func (l *link) ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, l.brief)
	defer cancel()
	_, err := await(ctx, func() (struct{}, error) { return struct{}{}, l.session.Ping(ctx, nil) })
	if answered(err) && l.status.Load() < http.StatusBadRequest {
		return nil
	}
	return err
}

// answered reports whether err is the server's own answer.
func answered(err error) bool {
	const rejectedByTransport = -32005 // the SDK's code for a request that got none
	refusal, ok := errors.AsType[*jsonrpc.Error](err)
	return ok && refusal.Code != rejectedByTransport
}

// explain words a failure for the user and the model: bounded, without secrets, and
// with what the program last printed.
func (l *link) explain(err error) error {
	_, unreachable := errors.AsType[*url.Error](err)
	if cause := context.Cause(l.life); cause != nil && !answered(err) && !unreachable {
		err = cause
	}
	if errors.Is(err, io.EOF) && !unreachable {
		err = errHungUp
	}
	text := cut(l.secrets.Replace(cmp.Or(explainRemote(err, int(l.status.Load())), err).Error()), longestError)
	if output := l.lastWords(); output != "" {
		text += "; it last printed:\n" + output
	}
	return errors.New(text)
}

func cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return fmt.Sprintf("%s… [%d more bytes are left out]", strings.ToValidUTF8(text[:limit], ""), len(text)-limit)
}
