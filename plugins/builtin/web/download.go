package web

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"tomo/plugins/builtin/internal/excerpt"
	"tomo/plugins/builtin/internal/netguard"
	"tomo/plugins/builtin/internal/untrusted"
)

const (
	maxBody      = 4 << 20 // after decompression
	maxRedirects = 10
	userAgent    = "Mozilla/5.0 (compatible; Tomo)"
)

type refusal = netguard.Refusal

// A response is as much of a server's answer as the limits allow.
type response struct {
	url    *url.URL // after redirects
	status int
	header http.Header
	body   []byte
	cut    error // why the body is incomplete, if it is
}

// download fails only if there is no answer at all.
func (g guard) download(req *http.Request, redirect func(*http.Request, []*http.Request) error) (response, error) {
	ctx, stop := context.WithTimeoutCause(req.Context(), g.total, refusal(fmt.Sprintf("the server had not finished after %v", g.total)))
	defer stop()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(g.silence, func() { cancel(refusal(fmt.Sprintf("the server sent nothing for %v", g.silence))) })
	defer silence.Stop()

	req.Header.Set("User-Agent", userAgent)
	resp, err := (&http.Client{Transport: netguard.Guard{Network: g.Network, Allowed: g.allowed}, CheckRedirect: redirect}).Do(req.WithContext(ctx))
	if err != nil {
		return response{}, explain(ctx, err)
	}
	defer resp.Body.Close()

	r := response{url: resp.Request.URL, status: resp.StatusCode, header: resp.Header}
	for chunk, sniffed := make([]byte, 32<<10), false; r.cut == nil; {
		silence.Reset(g.silence)
		n, err := resp.Body.Read(chunk)
		r.body = append(r.body, chunk[:n]...)
		switch {
		case len(r.body) > maxBody:
			r.body, r.cut = r.body[:maxBody], refusal(fmt.Sprintf("the server sent more than the limit of %d MiB", maxBody>>20))
		case err == io.EOF:
			return r, nil
		case err != nil:
			r.cut = explain(ctx, err)
		case !sniffed && len(r.body) >= sniffLength:
			if sniffed = true; r.isBinary() {
				r.cut = refusal("the server sent binary data")
			}
		}
	}
	return r, nil
}

// followRedirect holds each hop to the rules for the first.
func followRedirect(req *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return refusal(fmt.Sprintf("the page redirects more than %d times", maxRedirects))
	}
	u, err := netguard.ParseURL(req.URL.String())
	if err != nil {
		return refusal("the page redirects, but " + err.Error())
	}
	// The first URL may hold a token that is not for the next host.
	req.Header.Del("Referer")
	req.URL = u
	return nil
}

func followNoRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// explain words a failure. Those of net/http may quote the server, so they are marked.
func explain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused
	}
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err
	}
	what := "the server's answer cannot be read"
	operation, _ := errors.AsType[*net.OpError](err)
	switch {
	case operation != nil && operation.Op == "proxyconnect":
		what = "the proxy cannot be reached"
	case errors.As(err, new(*net.DNSError)):
		return refusal("the host name was not found; it may be misspelt, or this computer may be offline")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), operation != nil && operation.Op == "read":
		return refusal("the connection broke off")
	case errors.As(err, new(*tls.CertificateVerificationError)):
		what = "the server's certificate is not trusted"
	case operation != nil && operation.Op == "dial":
		what = "the server cannot be reached"
	}
	return quoting(what, err.Error())
}

// quoting returns an error that quotes a little of what a server said.
func quoting(what, said string) error {
	if said = excerpt.Line(said, 500); said == "" {
		return refusal(what)
	}
	return fmt.Errorf("%s. %s", what, untrusted.Mark(said))
}

// statusLine leaves out the server's own wording.
func (r response) statusLine() string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", r.status, http.StatusText(r.status)))
}
