package skills

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

func TestWithNoSkillsNothingIsSupplied(t *testing.T) {
	f := newFixture(t)
	f.write("data/skills/README.md", "")
	f.write("data/skills/.git/HEAD", "")
	f.write("work/.claude", "a file")
	if pack := f.pack(); pack.Tools != nil || pack.Residents != nil || pack.Problems != nil {
		t.Errorf("pack = %+v", pack)
	}
}

func TestLaterSourceShadowsEarlier(t *testing.T) {
	f := newFixture(t)
	f.session.Workspace.Folders = append(f.session.Workspace.Folders, f.at("second"))
	for _, shelf := range []string{"plugin", "data/skills", "second/.tomo/skills", "work/.claude/skills", "work/.agents/skills", "work/.tomo/skills"} {
		f.add(shelf+"/tea", "from "+shelf)
		if got := f.listing(); !strings.HasSuffix(got, "tool.\n- tea: from "+shelf) {
			t.Errorf("the listing is %q", got)
		}
		expect.Contains(t, f.load(loadArgs{Name: "tea"}), "Steps: from "+shelf)
	}
}

func TestAgentHasOnlyTheSkillsThatItNames(t *testing.T) {
	f := newFixture(t)
	f.add("data/skills/tea", "Brew.")
	f.add("data/skills/cake", "Bake.")
	f.session.Agent = pluginapi.Agent{Name: "cook", Skills: []string{"tea", "soup"}}
	expect.Contains(t, f.listing(), "tea")
	expect.Lacks(t, f.listing()+f.load(loadArgs{}), "cake")
	expect.Contains(t, f.load(loadArgs{Name: "cake"}), "FAILED", `no skill "cake"`)
	expect.Contains(t, f.problems(), `"cook" names the skill "soup"`)
	if f.session.Agent.Skills = []string{}; f.pack().Tools != nil {
		t.Error("an empty list leaves skills")
	}
}

func TestFrontMatterIsReadAsPeopleWriteIt(t *testing.T) {
	for text, want := range map[string]string{
		"\uFEFF---\r\nname: tea\r\ndescription: Brew it.\r\n---\r\nBody":                                   "tea: Brew it.",
		"\n\n--- \nname: tea\ndescription: Use when: thirsty, e.g.: now\n---  \nBody":                      "tea: Use when: thirsty, e.g.: now",
		"---\ndescription: No name.\n---\nBody":                                                            "folder: No name.",
		"---\nname:\ndescription: >-\n  Two\n  lines.\n...\nBody":                                          "folder: Two lines.",
		"---\nname: tea\ndescription: Use when:\n  - hot: yes\n\n  - cold\nlicense: x\n---\nBody":          "tea: Use when: - hot: yes - cold",
		"---\nname: 'tea'\ndescription: |\n  Brew: it\n  ---\nargument-hint: [a] [b]\n---\nBody":           "tea: Brew: it ---",
		"---\nname: tea\ndescription: |\n\tTabbed.\n---\nBody":                                             "tea: Tabbed.",
		"---\nname: tea\ndescription: \"Say \"hi\" first\"\n---\nBody":                                     `tea: Say "hi" first`,
		"---\nname: tea\ndescription: [Beta] *Brew*\n---\nBody":                                            "tea: [Beta] *Brew*",
		"---\nName: Green Tea\nDescription:Brew.\n---\nBody":                                               "Green Tea: Brew.",
		"---\nname: 2048\ndescription: 泡茶：绿茶\nmetadata:\n  name: other\n---\nBody":                         "2048: 泡茶：绿茶",
		"---\nname: \"a\\nb\"\ndescription: \"c\\e\\u202ed\"\n---\nBody":                                   "a b: cd",
		"\xff\xfe" + strings.Join(strings.Split("---\ndescription: Wide\n---\nBody", ""), "\x00") + "\x00": "folder: Wide",
	} {
		f := newFixture(t)
		f.write("data/skills/folder/SKILL.md", text)
		if got := f.listing(); !strings.HasSuffix(got, "\n- "+want) {
			t.Errorf("%q gives %q, want %q; %s", text, got, want, f.problems())
			continue
		}
		name, _, _ := strings.Cut(want, ":")
		if got := f.load(loadArgs{Name: name}); !strings.HasSuffix(got, ":\n\nBody") {
			t.Errorf("%q loads as %q", text, got)
		}
	}
}

func TestBrokenSkillIsNamedAndTheRestLoad(t *testing.T) {
	f := newFixture(t)
	f.add("plugin/bare", "The one that works.")
	f.write("data/skills/lower/skill.md", skillFile("lower", "In lower case."))
	broken := map[string][2]string{
		"bare/SKILL.md":         {"# Title", "does not start with front matter"},
		"empty/SKILL.md":        {"", "does not start with front matter"},
		"open/SKILL.md":         {"---\nname: open", "not closed"},
		"mute/SKILL.md":         {"---\nname: mute\n---\nBody", "no description"},
		"binary/SKILL.md":       {"\x00\x01", "not text"},
		"huge/SKILL.md":         {skillFile("huge", "x") + strings.Repeat("x", maxFile), "larger than 1 MiB"},
		"nested/inner/SKILL.md": {skillFile("inner", "x"), "has no SKILL.md"},
		"folder/SKILL.md/x":     {"", "not a file"},
	}
	for name, c := range broken {
		f.write("data/skills/"+name, c[0])
	}
	for name, c := range broken {
		folder, _, _ := strings.Cut(name, "/")
		_, rest, _ := strings.Cut(f.problems(), f.at("data/skills/"+folder)+" is not loaded")
		line, _, _ := strings.Cut(rest, "\n")
		expect.Contains(t, line, c[1])
	}
	expect.Contains(t, f.listing(), "- bare: The one that works.\n- lower: In lower case.")
	f.write("data/skills/SKILL.md", skillFile("loose", "x"))
	expect.Contains(t, f.problems(), "a folder of its own")
}

func TestRevisionChangesOnlyWithThePack(t *testing.T) {
	f := newFixture(t)
	seen := map[string]bool{"": true}
	for i, change := range []func(){
		func() {},
		func() { f.add("data/skills/tea", "Brew.") },
		func() { f.add("data/skills/tea", "Brew well.") },
		func() { f.add("work/.agents/skills/tea", "Brew well.") },
		func() { f.write("data/skills/broken/SKILL.md", "") },
		func() { f.session.Agent.Skills = []string{} },
	} {
		change()
		if got := f.pack().Revision; seen[got] || got != f.pack().Revision {
			t.Errorf("after change %d the revision is %q", i, got)
		}
		seen[f.pack().Revision] = true
	}
}

type countedFS struct {
	fstest.MapFS
	opened *int
}

func (c countedFS) Sub(dir string) (fs.FS, error) {
	*c.opened++
	return c.MapFS.Sub(dir)
}

func TestUnchangedSkillIsNotReadAgain(t *testing.T) {
	f, opened := newFixture(t), 0
	f.session.Skills = []pluginapi.Skills{{Plugin: "inner", Files: countedFS{fstest.MapFS{"tea/SKILL.md": {Data: []byte(skillFile("tea", "Brew."))}}, &opened}}}
	f.pack()
	if expect.Contains(t, f.listing(), "tea: Brew."); opened != 1 {
		t.Errorf("the folder was opened %d times", opened)
	}
}

func TestListingIsBoundedAndEverySkillCanBeFound(t *testing.T) {
	f := newFixture(t)
	for i := range 300 {
		f.add(fmt.Sprintf("data/skills/s%03d", i), strings.Repeat("茶 tea ", 20))
		if i == 99 {
			expect.Contains(t, f.listing(), "- s099: 茶 tea", "…")
		}
	}
	got := f.listing()
	if expect.Contains(t, got, "- s000", "…\nMore are not shown"); len(got) > maxListing {
		t.Errorf("the listing has %d bytes", len(got))
	}
	expect.Contains(t, f.load(loadArgs{}), "- s000", "offset")
	expect.Contains(t, f.load(loadArgs{Offset: partLength}), "- s299")
}

func TestSkillsOtherFilesAreListedAndRead(t *testing.T) {
	f := newFixture(t)
	f.add("data/skills/tea", "Brew.")
	f.write("data/skills/tea/references/kinds.md", "Sencha")
	f.write("data/skills/tea/long.txt", strings.Repeat("茶", 20_000)+"end")
	f.write("data/skills/tea/node_modules/x/index.js", "")
	expect.Contains(t, f.load(loadArgs{Name: "tea"}), f.at("data/skills/tea"), "files: long.txt, references/kinds.md\n", "skill_script")
	for _, name := range []string{"references/kinds.md", `.\references\kinds.md`, f.at("data/skills/tea/references/kinds.md")} {
		if got := f.load(loadArgs{Name: "tea", File: name}); got != "Sencha" {
			t.Errorf("%s reads as %q", name, got)
		}
	}
	expect.Contains(t, f.load(loadArgs{"tea", "long.txt", 0}), "茶\n\n[Bytes 0 to 39999 of 60003", "offset 39999")
	expect.Contains(t, f.load(loadArgs{"tea", "long.txt", 39_999}), "茶end")
	expect.Contains(t, f.load(loadArgs{"tea", "long.txt", -1}), "FAILED", "outside the text")
	expect.Contains(t, f.load(loadArgs{Name: "tea", File: "kinds.md"}), "FAILED", "no such file", "references/kinds.md")
}

func TestFilesAreConfinedToTheSkillsFolder(t *testing.T) {
	f := newFixture(t)
	f.add("data/skills/tea", "Brew.")
	f.write("data/keys.yaml", "SECRET")
	f.write("data/skills/tea/.env", "SECRET")
	f.write("data/skills/tea/logo.png", "\x89PNG\x00SECRET")
	f.link("data/skills/tea/keys", "../../keys.yaml")
	f.link("data/skills/tea/up", f.at("data"))
	for _, name := range []string{"../../keys.yaml", `..\..\keys.yaml`, f.at("data/keys.yaml"), "keys", "up/keys.yaml", ".env", "logo.png", "."} {
		got := f.load(loadArgs{Name: "tea", File: name})
		expect.Contains(t, got, "FAILED")
		expect.Lacks(t, got, "SECRET")
	}
}

func TestASkillsKeysAreRefusedInAnyCase(t *testing.T) {
	f := newFixture(t)
	f.add("data/skills/tea", "Brew.")
	for _, name := range []string{".ENV", ".Git/config"} { // on macOS and Windows, these open .env and .git
		f.write("data/skills/tea/"+name, "SECRET")
		expect.Contains(t, f.load(loadArgs{Name: "tea", File: name}), "may hold the user's keys")
	}
}

func TestOnlyTheUsersLinksMayLeadElsewhere(t *testing.T) {
	f := newFixture(t)
	for _, folder := range []string{"elsewhere/mine", "elsewhere/theirs", "work/docs/shared", "work/tomo/inner"} {
		f.add(folder, "Linked.")
	}
	f.write("work/SKILL.md", skillFile("whole", "Holds Tomo's files."))
	f.link("data/skills/mine", f.at("elsewhere/mine"))
	f.link("work/.agents/skills/shared", "../../docs/shared")
	f.link("work/.agents/skills/theirs", f.at("elsewhere/theirs"))
	f.link("work/.agents/skills/file/SKILL.md", f.at("elsewhere/theirs/SKILL.md"))
	f.link("work/.agents/skills/inner", "../../tomo/inner")
	f.link("work/.agents/skills/whole", "../..")
	f.link("plugin/theirs", f.at("elsewhere/theirs"))
	expect.Contains(t, f.listing(), "mine", "shared")
	expect.Lacks(t, f.listing(), "theirs", "inner", "whole")
	expect.Contains(t, f.problems(), "leads out of the workspace", "leads out of the plugin office", "Tomo's own files")

	load := f.pack().Tools[0].Handler.(func(loadArgs) (string, error))
	f.must(os.Remove(f.at("work/.agents/skills/shared")))
	f.link("work/.agents/skills/shared", f.at("elsewhere/theirs"))
	expect.Contains(t, outcome(load(loadArgs{Name: "shared"})), "FAILED", "leads out")
}

func TestPanelSaysWhereEachSkillCameFrom(t *testing.T) {
	f := newFixture(t)
	expect.Contains(t, fmt.Sprint(f.panel()), "no skills", f.at("data/skills"), "after your next message")
	f.add("plugin/tea", "Brew.")
	f.add("work/.agents/skills/tea", "Brew here.")
	f.add("data/skills/cake", "Bake.")
	f.write("data/skills/broken/SKILL.md", "")
	f.pack()
	list := f.panel().(pluginapi.Column)[0].(pluginapi.List)
	expect.Contains(t, strings.Join(list.Items, "\n"), "cake, from your skills folder\ntea, from the plugin office (shadowed by "+f.at("work/.agents/skills/tea")+")\ntea, from the workspace")
	list.OnSelect(0)
	expect.Contains(t, fmt.Sprint(f.panel()), "Bake.", f.at("data/skills/cake"), "broken is not loaded")
}

func BenchmarkOpenUnchanged(b *testing.B) {
	for _, n := range []int{0, 1, 100} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			f := newFixture(b)
			for i := range n {
				f.add(fmt.Sprint("data/skills/s", i), strings.Repeat("tea ", 75))
			}
			for f.pack(); b.Loop(); {
				_, _ = f.open(b.Context(), f.session)
			}
		})
	}
}
