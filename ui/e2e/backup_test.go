package e2e

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tomo/ui/rig"
)

// unzip returns the files of an archive in the home.
func (u *user) unzip(name string) map[string]string {
	archive, err := zip.OpenReader(filepath.Join(u.home, name))
	u.must(err)
	defer func() { u.must(archive.Close()) }()
	files := map[string]string{}
	for _, f := range archive.File {
		data, err := fs.ReadFile(archive, f.Name)
		u.must(err)
		files[f.Name] = string(data)
	}
	return files
}

func (u *user) rezip(name string, files map[string]string) {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, text := range files {
		entry, err := archive.Create(name)
		u.must(err)
		_, err = io.WriteString(entry, text)
		u.must(err)
	}
	u.must(archive.Close())
	u.write(name, file.String())
}

func TestBackupOmitsKeysAndRestoresTheRest(t *testing.T) {
	u := newUser(t)
	u.model(rig.Say("Noted."))
	u.write(settingsFile, "proxy: http://me:planted@127.0.0.1:9\nuser_name: 小明\n")
	u.write(keysFile, "http://example.test: {value: sk-planted}\n")
	u.write("servers.json", `{"mcpServers": {"s": {"command": "true", "disabled": true, "env": {"KEY": "planted"}}}}`)
	u.tomo("mcp", "import", "servers.json").prints()
	u.tomo("chat", "-m", "from before").prints()
	u.tomo("chat", "-m", "/todo add buy tea").prints()
	u.tomo("backup", "b.zip").prints("b.zip")
	u.tomo("backup", "b.zip").fails("exists already")
	for name, text := range u.unzip("b.zip") {
		lacks(t, name+text, "planted")
	}

	u.tomo("chat", "--new", "-m", "from after").prints()
	u.tomo("restore", "b.zip").prints("before-restore-")
	lacks(t, u.tomo("history", "list").prints("from before").stdout, "from after")
	u.tomo("history", "verify").prints("All match")
	u.tomo("chat", "-m", "/todo").prints("buy tea")
	u.tomo("mcp", "list").prints("s ")
	contains(t, u.read(keysFile)+u.read(settingsFile), "sk-planted", "小明", "http://127.0.0.1:9")
	u.assertPrivate("no such secret")

	aside, _ := filepath.Glob(filepath.Join(u.home, dataDir, "before-restore-*"))
	u.tomo("--home", aside[0], "history", "list").prints("from after")
	u.tomo("--home", "elsewhere", "restore", "b.zip").prints()
	u.tomo("--home", "elsewhere", "history", "search", "before").prints("from before")
}

func TestBadBackupIsRefusedAndChangesNothing(t *testing.T) {
	u := newUser(t)
	u.model(rig.Say("Noted."), rig.Stall("Busy"))
	u.tomo("chat", "-m", "precious").prints()
	u.tomo("backup", "good.zip").prints()
	database := u.unzip("good.zip")["data/tomo.db"]
	for _, bad := range [][3]string{
		{"data/plugins/../../escape", "x", "holds no such file"},
		{"config/keys.yaml", "x", "holds no such file"},
		{"config/settings.yaml", "approval: [", "settings.yaml"},
		{"data/tomo.db", database[:len(database)/2], "tomo.db"},
		{"data/plugin-data/p.db", strings.Repeat("junk", 2000), "p.db"},
		{"tomo-backup.json", `{"format": 2, "version": "9.0"}`, "from Tomo 9.0"},
	} {
		files := u.unzip("good.zip")
		files[bad[0]] = bad[1]
		u.rezip("bad.zip", files)
		u.tomo("restore", "bad.zip").fails(bad[2], "nothing has changed")
	}
	u.write("cut.zip", u.read("good.zip")[:200])
	u.tomo("restore", "cut.zip").fails("cut short")

	other := u.start(u.command(terminalBuild, "chat", "-m", "more"))
	u.await("another Tomo is at work", func() bool { return strings.Contains(other.Output(), "Busy") })
	u.tomo("restore", "good.zip").fails("quit it first")
	u.tomo("backup", "busy.zip").prints()

	u.tomo("history", "show").prints("precious", "more")
	entries, err := os.ReadDir(filepath.Join(u.home, dataDir))
	u.must(err)
	for _, entry := range entries {
		lacks(t, entry.Name(), "restor")
	}
}

func TestBackupOmitsKeysThatStrayedIntoSettings(t *testing.T) {
	u := newUser(t)
	u.write(settingsFile, `# was base_url: https://old.test/v1?key=planted
model: {base_url: "https://me:planted@a.test/@cf/v1?api-key=planted&version=2&sig=planted", name: mine}
profiles: {secret: {base_url: "me:planted@b.test", name: other}}
`)
	configs := filepath.Join(filepath.Dir(settingsFile), "plugin-config")
	u.write(configs+"/p.yaml", "\ufeffold: &k planted\napiKey: *k # token: planted\nheaders: {Authorization: Bearer planted}\nhook: ['https://c.test/?token=planted']\nhotkey: F2\nmax_tokens: 7\n")
	u.write(configs+"/p.yaml~", "key: planted")
	u.write(configs+"/q.yaml", "# password: planted")
	u.tomo("backup", "b.zip").prints()
	files := u.unzip("b.zip")
	for name, text := range files {
		lacks(t, name+text, "planted")
	}
	contains(t, files["config/settings.yaml"], "https://a.test/@cf/v1?version=2", "b.test", "other", "# was")
	contains(t, files["config/plugin-config/p.yaml"], "https://c.test/", "hotkey: F2", "max_tokens: 7")
	u.tomo("restore", "b.zip").prints()

	u.write(settingsFile, "approval: [")
	u.tomo("backup", "c.zip").fails("could not be restored")
}
