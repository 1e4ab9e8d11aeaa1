package e2e

import (
	"archive/zip"
	"os"
	"os/exec"
	"strings"
	"testing"

	"tomo/ui/rig"
)

// zip packs the plugin "hello" under a wrapping folder, with other entries.
func (u *user) zip(name string, others ...string) {
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for _, entry := range append(others, "hello-main/plugin.yaml", "hello-main/plugin.go") {
		file, err := archive.Create(entry)
		u.must(err)
		_, err = file.Write([]byte(u.read(strings.Replace(entry, "-main", "", 1))))
		u.must(err)
	}
	u.must(archive.Close())
	u.write(name, packed.String())
}

func TestInstallUpdateAndRemove(t *testing.T) {
	u := newUser(t)
	u.tomo("plugin", "new", "hello").prints()
	u.zip("hello.zip", "__MACOSX/hello-main/._plugin.go")
	u.tomo("plugin", "install", "hello.zip").prints("Installed hello").warns("Copying 2 files", "plugin allow hello")
	u.tomo("plugin", "allow", "hello").prints()
	u.write(pluginsDir+"hello/mine.txt", "mine")

	source := u.read("hello/plugin.go")
	u.write("hello/plugin.go", source+"broken")
	u.zip("hello.zip")
	u.tomo("plugin", "install", "hello.zip").fails("hello.zip/plugin.go:")
	u.tomo("chat", "-m", "/hello you").prints("Hello, you!")
	u.write("hello/plugin.go", strings.Replace(source, "Hello", "Hi", 1))
	u.zip("hello.zip")
	u.tomo("plugin", "install", "hello.zip").prints()
	u.tomo("chat", "-m", "/hello you").prints("Hi, you!")

	git := exec.Command("sh", "-c", "git init -q && git add . && git -c user.name=t -c user.email=t@example.com commit -qm first")
	git.Dir, git.Env = u.home+"/hello", u.env
	u.must(git.Run())
	u.tomo("plugin", "install", "file://"+git.Dir).prints().warns("plugin allow hello")
	u.tomo("plugin", "allow", "hello").prints("takes over the data", "hello.zip")

	u.tomo("plugin", "remove", "hello").prints()
	if left, _ := os.ReadDir(u.home + "/" + pluginsDir + "hello"); len(left) != 2 || left[1].Name() != "mine.txt" {
		t.Errorf("remove left %v", left)
	}
	u.write("hello/mine.txt", "theirs")
	u.tomo("plugin", "install", "hello").fails("move yours away")
	u.must(os.Remove(u.home + "/hello/mine.txt"))
	u.tomo("plugin", "install", "hello").prints().warns("plugin allow hello")
	u.must(os.Remove(u.home + "/" + pluginsDir + "hello/.installed.json"))
	u.tomo("plugin", "remove", "hello").fails("leaves it alone")
	u.tomo("plugin", "remove", "policy").fails("part of Tomo")
}

func TestBadArchiveChangesNothing(t *testing.T) {
	u := newUser(t)
	u.tomo("plugin", "new", "hello").prints()
	u.zip("escapes.zip", "../outside")
	u.tomo("plugin", "install", "escapes.zip").fails("leaves its folder")
	u.write("text.zip", "not a zip")
	u.tomo("plugin", "install", "text.zip").fails("not a valid zip")
	u.write("hello/big", "")
	u.must(os.Truncate(u.home+"/hello/big", 300<<20))
	u.tomo("plugin", "install", "hello").fails("256 MiB")
	if left, _ := os.ReadDir(u.home + "/" + pluginsDir); len(left) > 0 {
		t.Errorf("the plugins folder holds %v", left)
	}
}

func TestPluginsPageInstallsAZip(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Say())
	d.user.tomo("plugin", "new", "hello").prints()
	d.zip("hello.zip")
	d.open()
	d.focusInput()
	d.do("key", "ctrl+p")
	d.click(d.in(90, 598))
	d.do("sleep", 0.5, "type", "hello.zip")
	d.snap("asking")
	d.do("key", "Return")
	d.await("it is installed", func() bool { return d.read(pluginsDir+"hello/plugin.go") != "" })
}
