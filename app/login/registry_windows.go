package login

import (
	"errors"
	"fmt"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

const (
	runKey = `Software\Microsoft\Windows\CurrentVersion\Run`
	// Task Manager switches an entry off here, by a value whose first byte is odd.
	approvedKey    = `Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run`
	longestCommand = 260
)

// Enabled reports whether the system will run this very command.
func (i Item) Enabled() bool {
	var command string
	var approval []byte
	// What cannot be read stays empty.
	_ = withKey(runKey, func(k registry.Key) (err error) {
		command, _, err = k.GetStringValue(i.ID)
		return err
	})
	_ = withKey(approvedKey, func(k registry.Key) (err error) {
		approval, _, err = k.GetBinaryValue(i.ID)
		return err
	})
	return command == windows.ComposeCommandLine(i.Command) && (len(approval) == 0 || approval[0]&1 == 0)
}

func (i Item) add() error {
	command := windows.ComposeCommandLine(i.Command)
	if len([]rune(command)) > longestCommand {
		return fmt.Errorf("the command %s is longer than the %d characters that Windows runs at login", command, longestCommand)
	}
	key, _, err := registry.CreateKey(registry.CURRENT_USER, runKey, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return errors.Join(key.SetStringValue(i.ID, command), i.removeFrom(approvedKey))
}

func (i Item) remove() error { return errors.Join(i.removeFrom(runKey), i.removeFrom(approvedKey)) }

func (i Item) removeFrom(path string) error {
	if err := withKey(path, func(k registry.Key) error { return k.DeleteValue(i.ID) }); !errors.Is(err, registry.ErrNotExist) {
		return err
	}
	return nil
}

func withKey(path string, use func(registry.Key) error) error {
	key, err := registry.OpenKey(registry.CURRENT_USER, path, registry.QUERY_VALUE|registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return use(key)
}
