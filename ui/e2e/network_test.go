package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tomo/ui/rig"
)

// ranInOwnNetwork runs the test again where there is only a loopback, so that nothing leaves
// even if it fails. In there, it reports false.
func ranInOwnNetwork(t *testing.T, build func() (string, error)) bool {
	if os.Getenv("TOMO_TEST_OWN_NETWORK") != "" {
		return false
	}
	needPrograms(t, "unshare", "ip", "strace")
	if out, err := exec.Command("unshare", "-rnm", "true").CombinedOutput(); err != nil {
		t.Skipf("this system gives no namespaces: %s", out)
	}
	program, err := build()
	if err != nil {
		t.Fatal(err)
	}
	// Xvfb cannot tell from in there which displays are taken.
	const setUp = `ip link set lo up && mkdir -p /tmp/.X11-unix && mount -t tmpfs none /tmp/.X11-unix && exec "$@"`
	cmd := exec.Command("unshare", "-rnm", "sh", "-c", setUp, "sh", os.Args[0], "-test.v", "-test.run", "^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "TOMO_TEST_OWN_NETWORK=1", "TOMO_TEST_PROGRAM="+program)
	out, err := cmd.CombinedOutput()
	if t.Logf("%s", out); err != nil {
		t.Fatal(err)
	}
	return true
}

// traced has a build's connections and messages, and those of all that it starts, written to a file.
func (u *user) traced(build func() (string, error)) func() (string, error) {
	return u.wrapped(build, "exec strace -DD -f -qq --seccomp-bpf -s 0 -e trace=connect,sendto,sendmsg,sendmmsg -A -o trace")
}

// reachedOnly asserts that the trace has the model's address, and no other on any network.
func (u *user) reachedOnly(model *rig.Model) {
	u.Helper()
	addresses := regexp.MustCompile(`\{sa_family=AF_(INET|PACKET)[^}]*\}`).FindAllString(u.read("trace"), -1)
	port := model.URL[strings.LastIndex(model.URL, ":")+1:]
	want := []string{fmt.Sprintf(`{sa_family=AF_INET, sin_port=htons(%s), sin_addr=inet_addr("127.0.0.1")}`, port)}
	if slices.Sort(addresses); !slices.Equal(slices.Compact(addresses), want) {
		u.Errorf("it reached %q", slices.Compact(addresses))
	}
}

// nosy is a model that tries what could send the user's words to a third party.
func (u *user) nosy() *rig.Model {
	elsewhere := httptest.NewServer(http.NotFoundHandler())
	u.Cleanup(elsewhere.Close)
	return u.model(
		rig.Say("Look: ![a photo]("+elsewhere.URL+"/a.png) <img src='"+elsewhere.URL+"/b.png'> "+elsewhere.URL),
		rig.Call("web_search", `{"query": "private"}`, "web_fetch", `{"url": "`+elsewhere.URL+`/private"}`),
		rig.Say("Never mind."))
}

func TestTerminalSendsNothingButToTheModel(t *testing.T) {
	t.Parallel()
	if ranInOwnNetwork(t, terminalBuild) {
		return
	}
	u := newUser(t)
	model, program := u.nosy(), u.traced(terminalBuild)
	for _, command := range []string{"chat -m hello", "chat -m search", "doctor", "prompt", "plugin list", "model list", "tool list", "backup"} {
		u.start(u.command(program, strings.Fields(command)...)).Wait()
	}
	u.awaitHistory("Never mind.")
	u.reachedOnly(model)
}

func TestWindowSendsNothingButToTheModel(t *testing.T) {
	if ranInOwnNetwork(t, desktopBuild) {
		return
	}
	d := newDesk(t, true)
	model := d.nosy()
	d.openBuild(d.traced(desktopBuild))
	d.send("hello")
	d.awaitHistory("Look:")
	c := chatter{d}
	c.reopen()
	c.say("search")
	d.await("the model wants to search", func() bool { return len(model.Requests()) == 2 })
	c.settle("asked")
	d.do("key", "Escape")
	d.dismiss(chatTitle)
	for _, page := range []string{"Character", "Model", "Voice", "Privacy", "Memory", "Tools", "Plugins"} {
		d.settings(page)
		d.dismiss(settingsWindow)
	}
	d.quit()
	d.reachedOnly(model)
}
