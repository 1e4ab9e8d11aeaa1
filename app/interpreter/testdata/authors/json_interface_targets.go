package main

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"text/template"
)

type Level int

func (l Level) String() string                   { return [...]string{"low", "high"}[l] }
func (l Level) MarshalText() ([]byte, error)     { return []byte(l.String()), nil }
func (l *Level) UnmarshalText(text []byte) error { *l = Level(len(text) - 3); return nil }

type Count int

func (c Count) IsZero() bool { return c < 0 }

type Optional struct{ Seen, Null bool }

func (o *Optional) UnmarshalJSON(data []byte) error {
	*o = Optional{true, string(data) == "null"}
	return nil
}

type Meta struct{ Level Level }

type Task struct {
	*Meta
	Count Count `json:"count,string"`
	Due   Optional
}

type Fault struct{ Code int }

func (f Fault) Error() string { return fmt.Sprint("fault ", f.Code) }

func fetch(text string, out any) error { return json.NewDecoder(strings.NewReader(text)).Decode(&out) }

func main() {
	var a, b Task
	fmt.Println(fetch(`{"Level": "high", "count": "3", "Due": null}`, &a))
	fmt.Println(a.Level, a.Count, a.Due)
	fmt.Println(json.Unmarshal([]byte(`{"Data": {"count": "4"}}`), &struct{ Data any }{&b}))
	text, _ := json.Marshal(b)
	fmt.Println(b.Meta == nil, string(text))

	t := template.Must(template.New("").Parse("{{range .}}{{.}}:{{if .}}set{{else}}unset{{end}} {{end}}\n"))
	t.Execute(os.Stdout, []Level{0, 1})
	untimed := &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}}
	slog.New(slog.NewJSONHandler(os.Stdout, untimed)).Info("x", "error", Fault{1}, "meta", Meta{1})
}
