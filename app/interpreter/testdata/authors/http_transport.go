package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
)

type auth struct {
	next http.RoundTripper
	n    int
}

func (a *auth) RoundTrip(r *http.Request) (*http.Response, error) {
	a.n++
	r = r.Clone(r.Context())
	r.Header.Set("X-N", fmt.Sprint(a.n))
	return a.next.RoundTrip(r)
}

func main() {
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("X-N"), r.FormValue("q")) }))
	defer s.Close()
	c := http.Client{Transport: &auth{next: s.Client().Transport}}
	for _, q := range []string{"a b", "é&"} {
		r, err := c.PostForm(s.URL, url.Values{"q": {q}})
		if err != nil {
			panic(err)
		}
		b, _ := io.ReadAll(r.Body)
		r.Body.Close()
		fmt.Println(string(b))
	}
	fmt.Println(c.Transport.(*auth).n)
}
