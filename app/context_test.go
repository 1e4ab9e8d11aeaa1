package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tomo/app/loader"
	"tomo/pluginapi"
)

func TestContextNamesTheFoldersAndTheManifest(t *testing.T) {
	w := newWorld(t)
	w.add("p", "tool", `say(ctx.BaseDir()); say(ctx.Root()); say(ctx.DataDir()); say(ctx.Manifest()); ctx.Log("hello", "n", 1); fmt.Println("printed")
		_, reachable := ctx.(interface{ Close() })
		say(reachable)`, "name: 插件", "version: 1.0", "description: Tests.", "priority: 7")
	w.start()
	data := filepath.Join(w.home, "plugin-data", "p")
	w.said(w.home, w.setup.Dirs[0], data, "{p 插件 1.0 Tests. 7 false [tool]}", "false")
	w.equal(w.Seen().Log, []string{"hello n=1", "printed"})
	_, err := os.Stat(data)
	w.must(err)
}

func TestDataPathCannotLeaveTheDataFolder(t *testing.T) {
	w := one(t, "command", `reg.Command(api.Command{Name: "path", Run: ctx.DataPath})`)
	data := filepath.Join(w.home, "plugin-data", "p")
	for _, name := range []string{"a.txt", "新/b/c.txt", "x/../d.txt"} {
		path := w.chat("/path " + name)
		w.equal(path, filepath.Join(data, name))
		w.must(os.WriteFile(path, nil, 0o600))
	}
	w.must(os.Symlink(w.home, filepath.Join(data, "out")))
	w.must(os.Symlink("../nowhere", filepath.Join(data, "dangling")))
	for _, name := range []string{"..", "../q/x", "a/../../x", filepath.Join(w.home, "x"), "out", "out/new/x", "dangling", "dangling/x"} {
		if path, err := w.Submit("/path " + name); err == nil {
			t.Errorf("%s gave %s", name, path)
		}
	}
}

func TestConfigIsTheUsersValuesOverTheDefaults(t *testing.T) {
	w := newWorld(t)
	w.add("p", "command", `
		reg.Command(api.Command{Name: "save", Run: func(args string) (string, error) {
			ctx.Config()["a"] = "a copy"
			return "", ctx.SaveConfig(api.Values{"b": nil, "c": []int{3}})
		}})`)
	w.write("trusted/p/config.yaml", "a: shipped\nb: shipped")
	w.write("plugin-config/p.yaml", "# Mine.\nb: own\nd: 2027-01-04 # a day\n")
	w.start()
	w.equal(w.Seen().Config, pluginapi.Values{"a": "shipped", "b": "own", "d": "2027-01-04"})
	w.chat("/save")
	w.start()
	w.equal(w.Seen().Config, pluginapi.Values{"a": "shipped", "b": "shipped", "c": []any{3.0}, "d": "2027-01-04"})
	saved, _ := os.ReadFile(filepath.Join(w.home, "plugin-config", "p.yaml"))
	w.contains(string(saved), "# a day")
}

func TestConfigAsPeopleSaveItReadsAsACleanOne(t *testing.T) {
	w := newWorld(t)
	files := [][2]string{
		{"config.json", `{"name": "小明", "n": 3}`},
		{"config.json", "\ufeff{\r\n\t// who\r\n\t\"name\": \"\\u5c0f明\",\r\n\t\"n\": \"3\", /* count */\r\n} // end"},
		{"config.yml", "\ufeff# 名字\r\nname: 小明\r\nn: '3'\r\n"},
	}
	var want []string
	for i, file := range files {
		id := fmt.Sprint("p", i)
		w.add(id, "", `say(ctx.Config().Text("name"), ctx.Config().Int("n"))`)
		w.write("trusted/"+id+"/"+file[0], file[1])
		want = append(want, "小明 3")
	}
	w.start()
	w.said(want...)
}

func TestUnreadableConfigFailsThePluginAndIsLeftAlone(t *testing.T) {
	w := newWorld(t)
	for id, file := range map[string][2]string{
		"gbk":  {"trusted/gbk/config.json", "{\n\"name\": \"\xd0\xa1\xc3\xf7\"}"},
		"json": {"trusted/json/config.json", "{\n\"a\" 1}"},
		"user": {"plugin-config/user.yaml", "a: 1\na: 2"},
	} {
		w.add(id, "", "")
		w.write(file[0], file[1])
	}
	w.start()
	w.wantState("gbk", loader.Failed, "config.json:2:", "not UTF-8")
	w.wantState("json", loader.Failed, "config.json", "line 2")
	w.wantState("user", loader.Failed, "user.yaml:2:")
}

func TestStoreIsTransactionalDurableAndOptionallyPerCharacter(t *testing.T) {
	w := one(t, "command", `
		store := ctx.Store()
		command := func(name string, run func(args string) (string, error)) { reg.Command(api.Command{Name: name, Run: run}) }
		command("put", func(key string) (string, error) { return "", store.Set(key, Note{Text: key}) })
		command("drop", func(key string) (string, error) { return "", store.Delete(key) })
		command("own", func(key string) (string, error) { return "", store.ForCharacter().Set(key, 1) })
		command("get", func(key string) (string, error) {
			note := Note{Text: "untouched"}
			found, err := store.Get(key, &note)
			return fmt.Sprint(found, " ", note.Text), err
		})
		command("keys", func(prefix string) (string, error) {
			shared, _ := store.Keys(prefix)
			own, err := store.ForCharacter().Keys(prefix)
			return fmt.Sprint(shared, own), err
		})
		command("both", func(outcome string) (string, error) {
			return "", store.Update(func(tx api.Store) error {
				tx.Set("t1", 1)
				if outcome == "panic" { panic("boom") }
				if outcome == "error" { return errors.New("no") }
				return tx.Set("t2", 2)
			})
		})
---
type Note struct{ Text string }`)
	w.equal(w.chat("/get a"), "false untouched")
	for _, line := range []string{"/put a", "/put a/字", "/put a%", "/put b", "/drop a%", "/own a1"} {
		w.chat(line)
	}
	w.contains(fmt.Sprint(w.Submit("/both error"))+fmt.Sprint(w.Submit("/both panic")), "no", "boom")
	w.equal(w.chat("/keys t"), "[] []")
	w.chat("/both")
	w.start()
	w.equal(w.chat("/keys"), "[a a/字 b t1 t2] [a1]")
	w.equal(w.chat("/get a/字"), "true a/字")
	w.must(w.Become("other"))
	w.equal(w.chat("/keys a"), "[a a/字] []")
	w.contains(fmt.Sprint(w.Submit("/put "+strings.Repeat("k", 2000))), "a key may be")
}
