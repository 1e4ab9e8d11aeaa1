//go:build cgo && (windows || darwin)

package float

// Check never fails here: a logged-in user has a desktop.
func Check() error { return nil }

// These systems always composite, so the window needs no shape to be seen through.
func connect(*Window) windowSystem { return nil }
