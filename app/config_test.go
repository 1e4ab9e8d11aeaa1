package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"tomo/pluginapi"
	"tomo/pluginapi/plugintest/wire"
)

func TestTextThatLooksLikeANumberIsReadAndSavedAsWritten(t *testing.T) {
	const written = "chat: 1234567890123456789\nfar: 1234567.5\nzip: 01234\n"
	w := newWorld(t)
	w.add("p", "", `ctx.SaveConfig(api.Values{"big": 12345678})`, "config: [{key: zip}, {key: ver}, {key: chat}]")
	w.write("trusted/p/config.yaml", "ver: 1.10")
	w.write("plugin-config/p.yaml", written)
	w.start()
	w.equal(w.Seen().Config, pluginapi.Values{"zip": "01234", "ver": "1.10", "chat": "1234567890123456789", "far": 1234567.5, "big": 12345678.0})
	saved, err := os.ReadFile(filepath.Join(w.home, "plugin-config", "p.yaml"))
	w.must(err)
	w.contains(string(saved), written)
}

func TestNearMissOfADeclaredKeyIsWarnedOf(t *testing.T) {
	w := newWorld(t)
	w.add("p", "", "", "config: [{key: minutes, type: int}]")
	w.write("plugin-config/p.yaml", "unrelated: 1\nminuets: 5")
	w.start()
	w.equal(len(w.Seen().Warnings), 1)
	w.contains(fmt.Sprint(w.Seen().Warnings), "p.yaml:2:", `did you mean "minutes"`)
}

func TestRefusedValueLeavesNoPrefixSaved(t *testing.T) {
	w := newWorld(t)
	w.add("p", "", "", "config: [{key: minutes, type: int, default: 25, max: 180}]")
	w.start()
	typeTooMuch := func(want float64) {
		for _, text := range []string{"2", "20", "200"} {
			w.must(w.act("config", "minutes", wire.Action{Text: text}))
		}
		w.equal(w.Seen().Config["minutes"], want)
		w.equal(w.element("config", "minutes").Value, "200")
	}
	typeTooMuch(25)
	w.must(w.act("config", "minutes", wire.Action{Text: "40", On: true}))
	typeTooMuch(40)
}
