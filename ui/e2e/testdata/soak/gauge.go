package main

import (
	"net"
	"net/http"
	_ "net/http/pprof"
	"os"
)

// The soak adds this file to the program, which otherwise tells nobody of its heap.
func init() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	if err := os.WriteFile(os.Getenv("SOAK_GAUGE"), []byte(listener.Addr().String()), 0o600); err != nil {
		panic(err)
	}
	go http.Serve(listener, nil)
}
