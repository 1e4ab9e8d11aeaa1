//go:build !windows

package install

import "syscall"

func noConsole() *syscall.SysProcAttr { return nil }
