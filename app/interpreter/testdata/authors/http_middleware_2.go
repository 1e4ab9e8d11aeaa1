package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
)

type rec struct {
	http.ResponseWriter
	code int
}

func (r *rec) WriteHeader(c int) { r.code = c; r.ResponseWriter.WriteHeader(c) }

func logged(h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		x := &rec{w, 200}
		h.ServeHTTP(x, r)
		fmt.Println(r.URL.Path, x.code)
	})
}

func main() {
	m := http.NewServeMux()
	m.HandleFunc("GET /p/{id}", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.PathValue("id")) })
	for _, p := range []string{"/p/7", "/no"} {
		w := httptest.NewRecorder()
		logged(m).ServeHTTP(w, httptest.NewRequest("GET", p, nil))
		fmt.Printf("%d %q\n", w.Code, w.Body)
	}
}
