package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
)

type API struct{ notes map[string]string }

func (a *API) get(w http.ResponseWriter, r *http.Request) {
	n, ok := a.notes[r.PathValue("id")]
	if !ok {
		http.NotFound(w, r)
		return
	}
	json.NewEncoder(w).Encode(struct {
		Text string `json:"text"`
	}{n})
}

func main() {
	a := &API{map[string]string{"1": "tea"}}
	m := http.NewServeMux()
	m.HandleFunc("GET /n/{id}", a.get)
	s := httptest.NewServer(m)
	defer s.Close()
	for _, p := range []string{"/n/1", "/n/2"} {
		r, err := s.Client().Get(s.URL + p)
		if err != nil {
			panic(err)
		}
		b, _ := io.ReadAll(r.Body)
		r.Body.Close()
		fmt.Printf("%d %q\n", r.StatusCode, b)
	}
}
