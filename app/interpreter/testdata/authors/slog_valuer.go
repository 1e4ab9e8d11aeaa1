package main

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
)

type Secret string

func (Secret) LogValue() slog.Value { return slog.StringValue("***") }

type Pos struct{ X, Y int }

func main() {
	var b bytes.Buffer
	l := slog.New(slog.NewJSONHandler(&b, &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}}))
	l.With("s", Secret("x")).Info("hi", "pos", Pos{1, 2})
	l.WithGroup("g").Warn("w", "err", io.EOF)
	fmt.Print(b.String())
}
