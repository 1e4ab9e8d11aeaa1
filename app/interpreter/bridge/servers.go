package bridge

import (
	"cmp"
	"io"
	"net"
	"net/http"
	"sync"
)

// servers is what a plugin listens with. The next version needs the same ports, and
// package http's default routes are the host's.
type servers struct {
	mux http.ServeMux

	mu     sync.Mutex
	open   []io.Closer
	closed bool
}

func (s *servers) keep(c io.Closer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open = append(s.open, c); s.closed {
		_ = c.Close()
	}
}

// CloseServers closes the plugin's listeners and servers, and any that it opens later.
func CloseServers(r *Runtime) {
	s := &r.servers
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.open {
		_ = c.Close() // the plugin may have done so
	}
	s.open, s.closed = nil, true
}

func (r *Runtime) serverShims() map[string]any {
	s := &r.servers
	own := func(server *http.Server) *http.Server {
		server.Handler = cmp.Or(server.Handler, http.Handler(&s.mux))
		s.keep(server)
		return server
	}
	return map[string]any{
		"net.Listen": func(network, address string) (net.Listener, error) {
			l, err := net.Listen(network, address)
			if err == nil {
				s.keep(l)
			}
			return l, err
		},
		"net.ListenPacket": func(network, address string) (net.PacketConn, error) {
			c, err := net.ListenPacket(network, address)
			if err == nil {
				s.keep(c)
			}
			return c, err
		},
		"net/http.DefaultServeMux": new(&s.mux),
		"net/http.Handle":          s.mux.Handle,
		"net/http.HandleFunc":      s.mux.HandleFunc,
		"net/http.Serve":           func(l net.Listener, h http.Handler) error { return own(&http.Server{Handler: h}).Serve(l) },
		"net/http.ListenAndServe": func(address string, h http.Handler) error {
			return own(&http.Server{Addr: address, Handler: h}).ListenAndServe()
		},
		"*http.Server.Serve":          func(server *http.Server, l net.Listener) error { return own(server).Serve(l) },
		"*http.Server.ListenAndServe": func(server *http.Server) error { return own(server).ListenAndServe() },
	}
}
