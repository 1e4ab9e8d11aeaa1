// Package keys keeps secrets in the system keyring or, where there is none, in
// an owner-only file.
package keys

import (
	"crypto/rand"
	"fmt"
	"os"
	"runtime"
	"sync"

	"github.com/zalando/go-keyring"

	"tomo/app/yamlfile"
)

const service = "tomo"

// A Secret is a value to keep, or the name of the environment variable that
// holds it. The zero Secret is none.
type Secret struct {
	Value    string
	Variable string
}

// A place is the file's entry for one secret. The file lists those in the
// keyring too, so that Tomo never asks to unlock a keyring for nothing.
type place struct {
	// Revision tells other processes that the secret in the keyring has been replaced.
	Revision string `yaml:"revision,omitempty"`
	Keyring  bool   `yaml:"keyring,omitempty"`
	Value    string `yaml:"value,omitempty"`
	Variable string `yaml:"variable,omitempty"`
}

// An edition is one value of a secret in the keyring.
type edition struct{ name, revision string }

// A Store holds secrets by name.
type Store struct {
	path       string
	useKeyring bool
	getenv     func(string) string

	mu       sync.Mutex
	unlocked map[edition]string // what has been read from the keyring
	given    sync.Map           // its keys are the secrets that Get has returned
}

// Open returns the store whose file is at path. A portable one never uses the
// keyring.
func Open(path string, portable bool, getenv func(string) string) *Store {
	// With no session bus, the keyring library would start one of its own.
	reachable := runtime.GOOS == "windows" || runtime.GOOS == "darwin" || getenv("DBUS_SESSION_BUS_ADDRESS") != ""
	return &Store{path: path, useKeyring: reachable && !portable, getenv: getenv, unlocked: map[edition]string{}}
}

// Has reports whether a secret is kept under name.
func (s *Store) Has(name string) bool {
	p, _ := s.find(name) // Get reports the error to whoever needs the secret
	return p != place{}
}

// Get returns the secret under name, or "" if there is none.
func (s *Store) Get(name string) (secret string, _ error) {
	defer func() { s.given.Store(secret, nil) }()
	p, err := s.find(name)
	switch {
	case err != nil:
		return "", err
	case p.Variable != "":
		return s.getenv(p.Variable), nil
	case !p.Keyring:
		return p.Value, nil
	case !s.useKeyring:
		return "", fmt.Errorf("the key for %s is in the system keyring, which this session cannot reach", name)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	current := edition{name, p.Revision}
	if s.unlocked[current] == "" {
		if s.unlocked[current], err = keyring.Get(service, name); err != nil {
			return "", fmt.Errorf("the key for %s cannot be read from the system keyring: %w", name, err)
		}
	}
	return s.unlocked[current], nil
}

// Set keeps a secret under name, in place of any other.
func (s *Store) Set(name string, secret Secret) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	places := map[string]place{}
	return yamlfile.Update(s.path, &places, func() error {
		p := place{Value: secret.Value, Variable: secret.Variable}
		if p.Value != "" && s.useKeyring && keyring.Set(service, name, p.Value) == nil {
			p = place{Keyring: true, Revision: rand.Text()}
		} else if places[name].Keyring && s.useKeyring {
			_ = keyring.Delete(service, name) // once the file forgets it, it is never read again
		}
		if places[name] = p; p == (place{}) {
			delete(places, name)
		}
		if p.Value != "" {
			_ = os.Chmod(s.path, 0o600) // a file that does not exist yet is made owner-only
		}
		return nil
	})
}

func (s *Store) find(name string) (place, error) {
	places, err := s.places()
	return places[name], err
}

func (s *Store) places() (map[string]place, error) {
	places := map[string]place{}
	if err := yamlfile.Load(s.path, &places); err != nil {
		// The parser's message may quote the file.
		return nil, fmt.Errorf("%s cannot be read; mend it, or delete it and enter your keys again", s.path)
	}
	return places, nil
}
