//go:build !windows

package systemvoice

import "os/exec"

func hideConsole(*exec.Cmd) {}
