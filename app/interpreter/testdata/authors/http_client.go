package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
)

type Msg struct {
	N   int    `json:"n"`
	Tag string `json:"tag"`
}

type api struct{}

func (api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var m Msg
	json.NewDecoder(r.Body).Decode(&m)
	m.N++
	m.Tag = r.Header.Get("X-Tag")
	json.NewEncoder(w).Encode(m)
}

type rt func(*http.Request) (*http.Response, error)

func (f rt) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func main() {
	s := httptest.NewServer(api{})
	defer s.Close()
	c := http.Client{Transport: rt(func(r *http.Request) (*http.Response, error) {
		r = r.Clone(r.Context())
		r.Header.Set("X-Tag", "t")
		return s.Client().Transport.RoundTrip(r)
	})}
	r, err := c.Post(s.URL, "application/json", strings.NewReader(`{"n":4}`))
	if err != nil {
		panic(err)
	}
	defer r.Body.Close()
	var m Msg
	json.NewDecoder(r.Body).Decode(&m)
	fmt.Println(r.Status, m)
}
