package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tomo/ui/rig"
)

// capped runs a command that the system kills past 512 MiB of data, or 10 s of processor
// time, which is the same on a busy machine.
func (u *user) capped(stdin io.Reader, args ...string) result {
	u.Helper()
	needPrograms(u.T, "prlimit")
	var stdout strings.Builder
	tomo := u.command(terminalBuild, args...)
	cmd := exec.Command("prlimit", append([]string{"--data=536870912", "--cpu=10"}, tomo.Args...)...)
	cmd.Env, cmd.Dir, cmd.Stdin, cmd.Stdout = tomo.Env, tomo.Dir, stdin, &stdout
	p := u.start(cmd)
	code := p.Wait()
	return result{u.T, code, stdout.String(), p.Output()}
}

// huge writes a file of 8 GiB that starts with a text, and takes no room on the disk.
func (u *user) huge(name, start string) {
	u.write(name, start)
	u.must(os.Truncate(filepath.Join(u.home, name), 8<<30))
}

// hugeZip writes a zip file in which an entry says that it holds a terabyte.
func (u *user) hugeZip(name, entry string) {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	label, err := archive.Create("tomo-backup.json") // which only a restore looks for
	u.must(err)
	_, _ = io.WriteString(label, `{"format": 1}`)
	_, err = archive.CreateRaw(&zip.FileHeader{Name: entry, Method: zip.Deflate, UncompressedSize64: 1 << 40})
	u.must(err)
	u.must(archive.Close())
	u.write(name, file.String())
}

// hugePicture writes a PNG that says that it is 60,000 pixels a side.
func (u *user) hugePicture(name string) {
	var file bytes.Buffer
	u.must(png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, 1, 1))))
	data := file.Bytes()
	binary.BigEndian.PutUint64(data[16:], 60_000<<32|60_000)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	u.write(name, string(data))
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestFilePastItsLimitIsRefused(t *testing.T) {
	const manifest = "api_version: 1\nid: p\npermissions: []\nentry: p:Init\n"
	hugeIn := func(name, start string) func(*user) { return func(u *user) { u.huge(name, start) } }
	inPlugin := func(name string) func(*user) {
		return func(u *user) {
			u.plugin("", "p", "", "")
			u.huge("p/"+name, "")
		}
	}
	for name, c := range map[string]struct {
		write            func(*user)
		command, refusal string
	}{
		"attached text":    {func(u *user) { u.write("a.txt", strings.Repeat("word ", 60_000)) }, "chat -m hi --attach a.txt", "256 KiB"},
		"attached picture": {hugeIn("a.png", "\x89PNG\r\n\x1a\n"), "chat -m hi --attach a.png", "32 MiB"},
		"attached pixels":  {func(u *user) { u.hugePicture("a.png") }, "chat -m hi --attach a.png", "50000000 pixels"},
		"attachments":      {func(u *user) { u.write("a", "a") }, "chat -m hi" + strings.Repeat(" --attach a", 9), "8 attachments"},
		"manifest":         {inPlugin("plugin.yaml"), "plugin check p", "limit of 1048576 bytes"},
		"manifest's depth": {func(u *user) {
			u.write("p/plugin.yaml", manifest+"config: "+strings.Repeat("[", 5000)+strings.Repeat("]", 5000))
		}, "plugin check p", "32 deep"},
		"manifest's aliases": {func(u *user) {
			text := manifest + "a0: &a0 [x, x]\n"
			for i := range 25 {
				text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
			}
			u.write("p/plugin.yaml", text)
		}, "plugin check p", "200000"},
		"source":            {inPlugin("more.go"), "plugin check p", "limit of 1048576 bytes"},
		"plugin's defaults": {inPlugin("config.json"), "plugin config p --plugins p", "limit of 1048576 bytes"},
		"plugin's folder":   {inPlugin("blob"), "plugin install p", "10000 files of 256 MiB"},
		"plugin's zip":      {func(u *user) { u.hugeZip("p.zip", "plugin.yaml") }, "plugin install p.zip", "10000 files of 256 MiB"},
		"card":              {hugeIn("c.json", "{"), "character import c.json", "64 MiB"},
		"card's depth":      {func(u *user) { u.write("c.json", `{"name": `+strings.Repeat("[", 8<<20)) }, "character import c.json", "depth"},
		"character's zip":   {func(u *user) { u.hugeZip("c.charx", "card.json") }, "character import c.charx", "4096 files"},
		"character's lorebook": {func(u *user) {
			u.write("c/character.yaml", "name: C\nportraits: {neutral: a.png}\nlorebooks: [l.json]")
			u.write("c/a.png", u.read(filepath.Base(u.violetPicture())))
			u.write("c/l.json", "")
			u.must(os.Truncate(filepath.Join(u.home, "c/l.json"), 1<<30))
		}, "character import c", "64 MiB"},
		"portrait":    {func(u *user) { u.hugePicture("a.png") }, "character picture tomo happy a.png", "4096"},
		"backup":      {func(u *user) { u.hugeZip("b.zip", "data/tomo.db") }, "restore b.zip", "32 GiB"},
		"settings":    {hugeIn(settingsFile, ""), "agent mode bypass", "limit of 1048576 bytes"},
		"MCP servers": {hugeIn("m.json", "{"), "mcp import m.json", "4 MiB"},
		"memories":    {hugeIn(memoryFile, ""), `tool call memory_search {"query":"a"}`, "16 MiB"},
		"note":        {hugeIn(dataDir+"notes/a.md", ""), `tool call read_note {"name":"a"}`, "1 MiB"},
		"edited file": {hugeIn("w/a", strings.Repeat("a\n", 5000)), `tool call edit_file {"path":"a","old":"a","new":"b"} --yes --workspace w`, "8 MiB"},
		"recording":   {func(u *user) { u.dictating(); u.huge("a.wav", "RIFF") }, "listen a.wav", "128"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			m := u.model(rig.Say("Oh."))
			c.write(u)
			u.capped(nil, strings.Fields(c.command)...).fails(c.refusal)
			if len(m.Requests()) > 0 {
				t.Error("the model was asked")
			}
		})
	}
}

func TestMessageIsTakenUpToItsLimit(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.model(rig.Say("Read."))
	u.write(settingsFile, "model: {window: 2000000}")
	u.capped(io.LimitReader(endless('a'), 1<<20), "chat").prints("Read.")
	u.capped(endless('a'), "chat").fails("limit of 1048576 bytes")
	u.capped(endless('a'), "say", "--dry-run", "-").fails("larger than 1 M")
}

func TestEndlessReplyIsCutOffAndTheConversationGoesOn(t *testing.T) {
	text := strings.Repeat("la ", 1000)
	for name, c := range map[string]struct{ start, again, refusal string }{
		"text":       {"", `data: {"choices":[{"delta":{"content":"` + text + `"}}]}` + "\n\n", "too long"},
		"reasoning":  {"", `data: {"choices":[{"delta":{"reasoning_content":"` + text + `"}}]}` + "\n\n", "too long"},
		"arguments":  {"", `data: {"choices":[{"delta":{"tool_calls":[{"index":0,"function":{"arguments":"` + text + `"}}]}}]}` + "\n\n", "too long"},
		"one event":  {"data: ", text, "too long"},
		"plain JSON": {`{"a": "`, text, "too long"},
		"comments":   {"", ": " + text + "\n\n", "too long"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			u.model(func(w http.ResponseWriter, _ *http.Request) {
				for _, err := io.WriteString(w, c.start); err == nil; {
					_, err = io.WriteString(w, c.again)
				}
			}, rig.Say("Back."))
			if r := u.capped(nil, "chat", "-m", "sing"); r.code != 1 || !strings.Contains(r.stderr, c.refusal) {
				t.Errorf("exit code %d: %s", r.code, r.stderr[max(0, len(r.stderr)-500):])
			}
			u.capped(nil, "chat", "-m", "stop").prints("Back.")
		})
	}
}

func TestEndlessToolCallsAndOutputAreStopped(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.write("w/a", "")
	u.model(rig.Call(strings.Fields(strings.Repeat("glob {} ", 200))...), rig.Call("glob", `{"pattern": "*"}`))
	u.capped(nil, "chat", "-m", "all at once", "--workspace", "w").fails("too long")
	u.capped(nil, "chat", "-m", "again and again", "--workspace", "w").fails("guard")
	r := u.capped(nil, "tool", "call", "shell", `{"command": "yes"}`, "--yes", "--workspace", "w")
	if all := r.stdout + r.stderr; len(all) > 64_000 || !strings.Contains(all, "64 MiB") {
		t.Errorf("%d bytes, which end %q", len(all), all[max(0, len(all)-300):])
	}
}

func TestPluginPastALimitIsRefusedAndTheChatGoesOn(t *testing.T) {
	for name, c := range map[string]struct{ body, told string }{
		"result":     {`return strings.Repeat("a", 50<<20), nil`, "[cut: the whole result is 52428800 bytes]"},
		"error":      {`return "", errors.New(strings.Repeat("a", 20<<20))`, "[cut: the whole result is"},
		"value":      {`return "", ctx.Store().Set("k", strings.Repeat("a", 2<<20))`, "1048576"},
		"key":        {`return "", ctx.Store().Set(strings.Repeat("a", 2000), 1)`, "1024"},
		"payload":    {`return "", ctx.Events().Publish("e", pluginapi.Values{"a": strings.Repeat("a", 1<<20)})`, "64000"},
		"event rate": {`ctx.Events().On("p.e", func(pluginapi.Event) {}); for { if err := ctx.Events().Publish("e", nil); err != nil { return "", err } }`, "second"},
		"log rate":   {`for range 100000 { ctx.Log("again") }; return "logged", nil`, "logged"},
		"recursion":  {`var f func() int; f = func() int { return f() + 1 }; f(); return "", nil`, "stack"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			m := u.model(rig.Call("grow", "{}"), rig.Say("Still here."))
			u.plugin("", "p", "tool", `_, _ = strings.Repeat, errors.New
				reg.Tool(pluginapi.Tool{Name: "grow", Risk: pluginapi.RiskLow, Handler: func() (string, error) { `+c.body+` }})`, "errors", "strings")
			u.capped(nil, "chat", "-m", "go", "--plugins", "p").prints("Still here.")
			_, told := sent(u, m)
			if log := u.read(".local/state/tomo/tomo.log"); len(told) > 65_000 || len(log) > 200_000 || !strings.Contains(told, c.told) {
				t.Errorf("the log has %d bytes, and the result %d, which end %q", len(log), len(told), told[max(0, len(told)-400):])
			}
		})
	}
}

func TestWindowShowsWhyAViewIsTooLargeAndChatsOn(t *testing.T) {
	needPrograms(t, "prlimit")
	d := newDesk(t, true)
	d.model(rig.Say("Still here."))
	d.plugin("", "p", "chat_ui", `
		show := func(id string, v pluginapi.View) { reg.ChatWidget(pluginapi.Panel{ID: id, Build: func() pluginapi.View { return v }}) }
		var wide pluginapi.Column
		for range 3000 { wide = append(wide, pluginapi.Label{Text: "a"}) }
		deep := pluginapi.Column{nil}
		deep[0] = deep
		show("wide", wide)
		show("deep", deep)
		show("long", pluginapi.Markdown{Text: strings.Repeat("*a ", 10<<20)})
		ctx.Every(10*time.Millisecond, func() { for range 100 { ctx.Redraw(); ctx.ShowBubble("again") } })`, "strings", "time")
	d.open("--plugins", "p")
	d.must(exec.Command("prlimit", "--data=1073741824", "--cpu=30", "--pid", fmt.Sprint(d.tomo.PID())).Run())
	d.await("the views are refused", func() bool { return d.sees(rig.Danger) })
	d.snap("refused")
	d.send("hello")
	d.awaitHistory("Still here.")
	d.quit()
}
