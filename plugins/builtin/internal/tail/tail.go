// Package tail keeps the end of what a program prints. It imports only the standard library.
package tail

import "sync"

// Kept is how many bytes a [Buffer] holds.
const Kept = 16 << 10

// A Buffer is a writer that is safe for concurrent use.
type Buffer struct {
	mu   sync.Mutex
	text []byte
}

func (b *Buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.text = last(append(b.text, last(p, Kept)...), Kept)
	return len(p), nil
}

// Last returns at most the last n bytes, which may begin inside a character.
func (b *Buffer) Last(n int) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return string(last(b.text, n))
}

func last(text []byte, n int) []byte { return text[max(0, len(text)-n):] }
