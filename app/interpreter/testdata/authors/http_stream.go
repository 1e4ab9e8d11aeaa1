package main

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
)

func main() {
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f, ok := w.(http.Flusher)
		for i, q := range r.URL.Query()["q"] {
			fmt.Fprintf(w, "data: %d %s %v\n\n", i, q, ok)
			f.Flush()
		}
	}))
	defer s.Close()
	r, err := s.Client().Get(s.URL + "?" + url.Values{"q": {"a b", "é"}}.Encode())
	if err != nil {
		panic(err)
	}
	defer r.Body.Close()
	for sc := bufio.NewScanner(r.Body); sc.Scan(); {
		if d, ok := strings.CutPrefix(sc.Text(), "data: "); ok {
			fmt.Println(d)
		}
	}
}
