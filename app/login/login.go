// Package login has the system start a program when the user logs in: by an XDG
// autostart entry, a launch agent on macOS, or the Run key on Windows. It imports
// nothing of Tomo.
package login

// An Item is a program to start.
type Item struct {
	ID      string // names the entry
	Name    string // is shown in the system's settings
	Command []string
}

// Set makes the item's entry, in place of any with its ID, or removes it.
func (i Item) Set(on bool) error {
	if on {
		return i.add()
	}
	return i.remove()
}
