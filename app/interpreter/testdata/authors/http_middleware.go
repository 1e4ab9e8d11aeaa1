package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
)

type spy struct {
	http.ResponseWriter
	code int
}

func (s *spy) WriteHeader(c int) { s.code = c; s.ResponseWriter.WriteHeader(c) }

func logged(n string, h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s := &spy{ResponseWriter: w}
		defer func() { fmt.Println(n, s.code) }()
		h.ServeHTTP(s, r)
	})
}

type pot string

func (p pot) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	http.Error(w, string(p)+r.URL.Path, 418)
}

func main() {
	w := httptest.NewRecorder()
	logged("a", logged("b", pot("tea"))).ServeHTTP(w, httptest.NewRequest("GET", "/x", nil))
	fmt.Println(w.Code, w.Body.String(), w.Header())
}
