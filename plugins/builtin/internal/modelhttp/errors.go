package modelhttp

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/baseurl"
)

const (
	checkAddress = "Check the server's address in the settings."
	overflowed   = "finds the conversation too long for the model"
	sendLess     = "Send less at a time, or give the server a larger context."
)

// Servers share no status or code for these faults, so they are known by their words.
const (
	overflowSign = `context[ _](length|size|window|limit)|(prompt|input) is too long|exceeds the maximum number of tokens|` +
		`model token limit|maximum prompt length|prompt exceeds max length|range of input length|reduce the length of the messages`
	busySign = `overloaded|rate_limit`
)

// says compiles its pattern each time, which costs a failure little and a start nothing.
func says(body []byte, sign string) bool { return regexp.MustCompile("(?i)" + sign).Match(body) }

// An Error is a few sentences for the user. They never hold the API key.
type Error struct {
	text      string
	objection []byte // all that the server said, if it may be about the request
	overflow  bool
	busy      bool
}

func (e *Error) Error() string { return e.text }

// Is lets the host see an overflow.
func (e *Error) Is(target error) bool { return e.overflow && target == pluginapi.ErrOverflow }

// Objects reports whether err is a server's objection to something in a request,
// in words that match the regular expression sign, whatever their case.
func Objects(err error, sign string) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && says(e.objection, sign)
}

// CutOff is the error for a reply that ends before the model has finished.
func (s *Server) CutOff() error {
	return s.fail("cut the reply off", "Try again.", "")
}

// Filtered is the error for a reply that the server censors.
func (s *Server) Filtered() error {
	return s.fail("stopped the reply with its content filter", "Put your message another way, or choose another model.", "")
}

// TooLong is the error for a reply that is past a limit on size.
func (s *Server) TooLong() error {
	return s.fail("sent a reply that is too long for Tomo", "Ask for less at a time, or choose another model.", "")
}

// Unreadable is the error for a reply that is not in the provider's protocol.
func (s *Server) Unreadable() error {
	return s.fail("sent something that Tomo cannot read", "Check the server's address and the provider in the settings.", "")
}

// refused words a response whose status is not success.
func (s *Server) refused(resp *http.Response, body []byte) error {
	status, said := resp.StatusCode, explain(body)
	later := "Try again in a moment."
	if wait := retryAfter(resp); wait >= time.Second {
		later = fmt.Sprintf("Try again in %s.", wait.Round(time.Second))
	}

	what, advice := "turned the request down", "Check the model's name in the settings, or start a new conversation."
	switch {
	case status/100 == 3:
		what, advice = "redirects to an address that Tomo does not follow", "If you trust that address, enter it in the settings."
		if to, err := resp.Location(); err == nil {
			said = "moved to " + to.Scheme + "://" + to.Host + to.Path
		}
	case status == http.StatusUnauthorized && s.key == "":
		what, advice = "needs an API key", "Enter one in the settings."
	case status == http.StatusUnauthorized:
		what, advice = "did not accept the API key", "Check the key in the settings."
	case status == http.StatusForbidden:
		what, advice = "refused access", "Check the API key, and that your account may use this model."
	case status == http.StatusPaymentRequired:
		what, advice = "asks for payment", "Check your account's balance."
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed:
		what, advice = "does not know that model or address", "Check both in the settings."
	case status == http.StatusTooManyRequests:
		what, advice = "is busy, or your allowance there is used up", later
	case status == http.StatusRequestEntityTooLarge, says(body, overflowSign):
		what, advice = overflowed, sendLess
	case status >= 500:
		what, advice = "is having trouble", later
	case s.role != "":
		advice = "Check its settings."
	}
	err := s.fail(fmt.Sprintf("%s (HTTP %d)", what, status), advice, said)
	switch status {
	// OpenRouter objects with 404, and llama-server with 500.
	case http.StatusBadRequest, http.StatusNotFound, http.StatusUnprocessableEntity, http.StatusInternalServerError, http.StatusNotImplemented:
		err.objection = body
	}
	return err
}

// reported words an error that comes when it is too late to change the status.
func (s *Server) reported(body []byte) error {
	what, advice := "reported an error", "Try again, or choose another model."
	if says(body, overflowSign) {
		what, advice = overflowed, sendLess
	}
	err := s.fail(what, advice, explain(body))
	err.objection, err.busy = body, says(body, busySign)
	return err
}

// unreachable words a request that got no response.
func (s *Server) unreachable(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	op, _ := errors.AsType[*net.OpError](err)
	switch {
	case op != nil && (op.Op == "proxyconnect" || op.Op == "socks connect"):
		return s.fail("cannot be reached through your proxy", "Check that the proxy is running, or switch it off.", "")
	case is[*net.DNSError](err):
		return s.fail("cannot be found", "Check the spelling of its address, and your internet connection.", "")
	case is[*tls.CertificateVerificationError](err):
		return s.fail("has a security certificate that this computer does not trust", "Check its address, and this computer's clock.", "")
	case errors.Is(err, http.ErrSchemeMismatch):
		return s.fail("does not use https", "Begin its address with http:// instead.", "")
	case op != nil && op.Op == "dial" && baseurl.IsLoopback(s.base):
		return s.fail("is not running", "Start it, or check the port in its address.", "")
	}
	// The wrapper repeats the whole URL, whose query may hold a secret.
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	return s.fail(fmt.Sprintf("did not answer (%s)", s.quote(err.Error())), "Check its address and your connection, then try again.", "")
}

func (s *Server) fail(what, advice, said string) *Error {
	text := fmt.Sprintf("The %s server at %s %s. %s", cmp.Or(s.role, "model"), s.base.Host, what, advice)
	if said != "" {
		text += " It said: “" + s.quote(said) + "”"
	}
	return &Error{text: text, overflow: strings.HasPrefix(what, overflowed)}
}

func failure(text string) *Error { return &Error{text: text} }

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
