package main

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
)

func main() {
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		f, ok := w.(http.Flusher)
		for i := range 3 {
			fmt.Fprintf(w, "data: %d %v\n\n", i, ok)
			if ok {
				f.Flush()
			}
		}
	}))
	defer s.Close()
	r, err := s.Client().Get(s.URL)
	if err != nil {
		panic(err)
	}
	defer r.Body.Close()
	for sc := bufio.NewScanner(r.Body); sc.Scan(); {
		if d, ok := strings.CutPrefix(sc.Text(), "data: "); ok {
			fmt.Println(d)
		}
	}
	fmt.Println(r.TransferEncoding)
}
