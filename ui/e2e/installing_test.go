package e2e

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tomo/ui/rig"
)

// openPluginsPage starts the desktop, and returns where the page's list is.
func (d *desk) openPluginsPage() (list func() image.Rectangle) {
	d.open()
	d.focusInput()
	d.do("key", "ctrl+p")
	area := image.Rectangle{d.in(0, 4), d.in(170, 429)}
	return func() image.Rectangle { return area }
}

func TestZipDroppedOnTheSettingsIsInstalledAndAsksForConsent(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Say())
	d.user.tomo("plugin", "new", "hello").prints()
	d.zip("hello.zip")
	d.write("text.zip", "not a zip")
	list := d.openPluginsPage()
	before := d.still(list)

	d.must(d.Drop(settingsWindow, filepath.Join(d.home, "text.zip")))
	d.await("an error dims the page", func() bool { return !bytes.Equal(d.still(list).Pix, before.Pix) })
	d.snap("refused")
	d.do("search", "--name", settingsWindow, "windowactivate", "--sync", "key", "Return")
	d.await("the page is as it was", func() bool { return bytes.Equal(d.still(list).Pix, before.Pix) })

	d.must(d.Drop(settingsWindow, filepath.Join(d.home, "hello.zip")))
	d.await("it is installed", func() bool { return d.read(pluginsDir+"hello/plugin.go") == d.read("hello/plugin.go") })
	d.await("the page lists it", func() bool { return !bytes.Equal(d.still(list).Pix, before.Pix) })
	d.snap("dropped")
	d.user.tomo("plugin", "list").prints("hello", "needs consent")
	d.press("Tomo", rig.Primary, 0)
	d.await("the plugin starts", func() bool { return strings.Contains(d.read(settingsFile), "settled") })
	d.user.tomo("chat", "-m", "/hello you").prints("Hello, you!")
}

func TestRemoveButtonUnloadsAndDeletesAPluginAndKeepsItsData(t *testing.T) {
	const data = dataDir + "plugin-data/hello/notes"
	d := newDesk(t, true)
	d.model(rig.Say())
	d.plugin("", "hello", "", `ctx.OnShutdown(func() { ctx.Log("unloaded") })`)
	d.user.tomo("plugin", "install", "hello").prints()
	d.user.tomo("plugin", "allow", "hello").prints()
	d.write(data, "mine")
	list := d.openPluginsPage()
	before := d.still(list)
	d.snap("installed")
	unloaded := func() bool { return strings.Contains(d.read(".local/state/tomo/tomo.log"), "unloaded") }
	if unloaded() {
		t.Fatal("the plugin has stopped already")
	}

	d.press(settingsWindow, rig.Button, 1) // after "Open folder"
	d.await("the plugin is unloaded", unloaded)
	d.await("the page drops it", func() bool { return !bytes.Equal(d.still(list).Pix, before.Pix) })
	d.snap("removed")
	if left, err := os.ReadDir(filepath.Join(d.home, pluginsDir)); err != nil || len(left) > 0 {
		t.Errorf("the plugins folder holds %v (%v)", left, err)
	}
	lacks(t, d.user.tomo("plugin", "list").prints().stdout, "hello")
	if d.read(data) != "mine" {
		t.Error("the plugin's data is gone")
	}
}
