// Command post is the floor of a chat from the terminal: it sends one message to the
// server at TOMO_BASE_URL, and prints the reply. Each goes to the disk first.
package main

import (
	"io"
	"log"
	"net/http"
	"os"
	"strings"
)

const message = `{"model": "scripted", "stream": true, "messages": [{"role": "user", "content": "hello"}]}`

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	history, err := os.OpenFile("history", os.O_WRONLY|os.O_CREATE|os.O_APPEND|os.O_SYNC, 0o600)
	if err != nil {
		return err
	}
	defer history.Close()
	if _, err := history.WriteString(message); err != nil {
		return err
	}
	reply, err := http.Post(os.Getenv("TOMO_BASE_URL")+"/v1/chat/completions", "application/json", strings.NewReader(message))
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	_, err = io.Copy(io.MultiWriter(history, os.Stdout), reply.Body)
	return err
}
