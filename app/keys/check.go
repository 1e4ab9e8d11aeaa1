package keys

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/zalando/go-keyring"
)

// unlockLimit is how long the user has to unlock the keyring for Reach.
const unlockLimit = 20 * time.Second

// Reach says why the system keyring cannot be used, if it cannot. It writes nothing.
func (s *Store) Reach(ctx context.Context) error {
	if !s.useKeyring {
		return errors.New("this session has no keyring")
	}
	ctx, cancel := context.WithTimeout(ctx, unlockLimit)
	defer cancel()
	answer := make(chan error, 1)
	go func() {
		_, err := keyring.Get(service, "no such key")
		answer <- err
	}()
	select {
	case <-ctx.Done():
		return errors.New("the keyring is locked, or does not answer")
	case err := <-answer:
		if err != nil && !errors.Is(err, keyring.ErrNotFound) {
			return fmt.Errorf("no keyring answers (%w)", err)
		}
		return nil
	}
}

// Check names the first saved secret that cannot be read, given what Reach has returned.
func (s *Store) Check(unreachable error) error {
	places, err := s.places()
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(places)) {
		if places[name].Keyring && unreachable != nil {
			return fmt.Errorf("the key for %s is in the system keyring, but %w", name, unreachable)
		}
		if _, err := s.Get(name); err != nil {
			return err
		}
	}
	return nil
}
