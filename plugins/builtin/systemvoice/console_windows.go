package systemvoice

import (
	"os/exec"
	"syscall"
)

// hideConsole keeps a window from flashing up at every sentence.
func hideConsole(cmd *exec.Cmd) {
	const createNoWindow = 0x08000000
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: createNoWindow}
}
