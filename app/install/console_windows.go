package install

import "syscall"

// noConsole keeps a window from flashing up when Tomo has no terminal to share.
func noConsole() *syscall.SysProcAttr { return &syscall.SysProcAttr{HideWindow: true} }
