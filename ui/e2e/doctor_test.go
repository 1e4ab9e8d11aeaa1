package e2e

import (
	"net/http"
	"net/http/httptest"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"tomo/ui/rig"
)

const doctorsKey = "sk-planted-for-the-doctor"

// doctor runs the full program's doctor, through the command in wrapper if there is one.
func (u *user) doctor(wrapper ...string) result {
	u.Helper()
	cmd := u.command(desktopBuild, "doctor")
	if len(wrapper) > 0 {
		cmd = exec.Command(wrapper[0], append(wrapper[1:], cmd.Args...)...)
		cmd.Env, cmd.Dir = u.env, u.home
	}
	p := u.start(cmd)
	return result{t: u.T, code: p.Wait(), stdout: p.Output()}
}

// finds asserts a line of the doctor's, with a cause, and with a fix on the next.
func (r result) finds(grade, subject, cause, fix string) {
	r.t.Helper()
	if !regexp.MustCompile(grade + " +" + subject + " .*" + cause + ".*\n +Fix: .*" + fix).MatchString(r.stdout) {
		r.t.Errorf("want %s for %s, with %q and the fix %q, in:\n%s", grade, subject, cause, fix, r.stdout)
	}
	if (r.code == 1) != (grade == "FAIL") {
		r.t.Errorf("exit code %d after:\n%s", r.code, r.stdout)
	}
	lacks(r.t, r.stdout+r.stderr, doctorsKey)
}

func TestDoctorSaysHowToFixEachBrokenFile(t *testing.T) {
	for _, c := range []struct{ file, text, subject, cause, fix string }{
		{settingsFile, "model: [", "settings", "settings.yaml", "mend that file"},
		{settingsFile, "character: nobody", "character", "nobody", "tomo character use"},
		{settingsFile, "agent: nobody", "agent", "nobody", "tomo agent use"},
		{keysFile, "here: {value: " + doctorsKey, "keyring", "keys.yaml cannot be read", "enter the key again"},
		{dataDir + "tomo.db", strings.Repeat("no database ", 500), "database", "damaged", "tomo restore"},
	} {
		t.Run(c.subject, func(t *testing.T) {
			u := newUser(t)
			u.write(c.file, c.text)
			u.tomo("doctor").finds("FAIL", c.subject, c.cause, c.fix)
		})
	}
}

func TestDoctorTellsAWaitingPluginFromAFailedOne(t *testing.T) {
	u := newUser(t)
	u.plugin(pluginsDir, "shaky", "", `panic("no footing")`)
	u.tomo("doctor").finds("warn", "plugins", "shaky is not yet allowed", "tomo plugin allow shaky")
	u.tomo("plugin", "allow", "shaky")
	u.tomo("doctor").finds("FAIL", "plugins", "no footing", "tomo plugin disable shaky")
	u.disable("shaky")
	u.tomo("doctor").prints()
}

func TestDoctorPrintsNoKeyThatAServerEchoes(t *testing.T) {
	u := newUser(t)
	u.tomo("doctor").finds("warn", "model", "none is connected", "tomo model connect")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		rig.Refuse(http.StatusUnauthorized, "wrong key: "+r.Header.Get("Authorization"))(w, r)
	}))
	defer server.Close()
	u.pipe(doctorsKey+"\n", "model", "connect", server.URL, "--key").prints()
	u.tomo("doctor").finds("FAIL", "model", "key", "tomo model connect")
	server.Close()
	u.setenv("TOMO_BASE_URL", strings.Replace(server.URL, "//", "//me:"+doctorsKey+"@", 1))
	u.tomo("doctor").finds("FAIL", "model", "", "TOMO_BASE_URL")
}

func TestDoctorSaysHowToFixEachPartOfTheDesktop(t *testing.T) {
	d := newDesk(t, true)
	d.doctor().finds("warn", "keyring", "no keyring answers", "gnome-keyring")
	d.startKeyring()
	model := rig.StartModel(rig.Say("Hello."))
	defer model.Close()
	d.pipe(doctorsKey+"\n", "model", "connect", model.URL, "--key").prints()
	well := d.doctor().prints("display", "compositor", "fonts", "audio", "microphone", "keyring", "model", "database", "plugins")
	lacks(t, well.stdout, "warn", "Fix:", doctorsKey)

	d.doctor("env", "DISPLAY=").finds("warn", "display", "no display", "desktop session")
	d.doctor("env", "DBUS_SESSION_BUS_ADDRESS=").finds("FAIL", "keyring", "is in the system keyring", "desktop session")
	fontless := d.doctor("bwrap", "--dev-bind", "/", "/", "--tmpfs", "/usr/share/fonts")
	fontless.finds("warn", "fonts", "Chinese or Japanese or Korean", "fonts-noto-cjk")
	deaf := d.doctor("env", "TOMO_AUDIO=", "PULSE_SERVER=unix:"+d.home+"/none", "ALSA_CONFIG_PATH=/dev/null")
	deaf.finds("warn", "audio", "no sound device", "plug one in")
	deaf.finds("warn", "microphone", "no microphone", "plug one in")
	d.StopCompositor()
	d.doctor().finds("warn", "compositor", "hard edges", "picom")
}
