package rig

import (
	"os"
	"os/exec"
	"path/filepath"
)

// busConfig has no service folders, so the bus starts no program by itself.
const busConfig = `<busconfig>
  <type>session</type>
  <listen>unix:tmpdir=/tmp</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>`

// StartBus starts a private D-Bus, and returns the variable that names it.
func StartBus(home string) (bus *Process, variable string, err error) {
	config := filepath.Join(home, "bus.conf")
	if err := os.WriteFile(config, []byte(busConfig), 0o600); err != nil {
		return nil, "", err
	}
	cmd := exec.Command("dbus-daemon", "--config-file="+config, "--nofork", "--print-address")
	cmd.Env = Env(home)
	if bus, err = Start(cmd); err != nil {
		return nil, "", err
	}
	address, err := bus.firstLine("unix:")
	if err != nil {
		bus.Stop()
	}
	return bus, "DBUS_SESSION_BUS_ADDRESS=" + address, err
}
