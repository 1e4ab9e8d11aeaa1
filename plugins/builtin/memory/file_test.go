package memory

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

const handWritten = `---
tags: [tomo]
---
Profile
=======

* **Name:** Ada
## Family
1. sister: Grace,
   who lives in Oslo

# Other things
<!-- a comment
of two lines -->
Likes long walks
猫：叫年糕
	- nested: too

---
`

func TestFileIsReadAsPeopleWriteIt(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(handWritten)
	for _, text := range []string{handWritten, "\uFEFF" + handWritten, strings.ReplaceAll(handWritten, "\n", "\r\n"), wide} {
		w := newWorld(t)
		w.write(text)
		w.holds(liveFile, "Name: Ada", "sister: Grace, who lives in Oslo", "Likes long walks", "猫: 叫年糕", "nested: too")
		w.equal(textOf(w.profile.Render(pluginapi.Task{})), profileIntro+"\n- Name: Ada\n- sister: Grace, who lives in Oslo")
	}
}

func TestWritingKeepsEveryOtherByte(t *testing.T) {
	for _, text := range []string{handWritten, strings.ReplaceAll(handWritten, "\n", "\r\n")} {
		w := newWorld(t)
		w.write(text)
		w.remember("drink", "Tea.")
		w.remember("drink", "Coffee.")
		w.run("forget drink")
		w.equal(w.read(liveFile), text)
	}
}

func TestAChangeDoesNotJoinAnIndentedLineToAnotherMemory(t *testing.T) {
	w := newWorld(t)
	w.write("  drink: Tea.\n  cat: Mochi.\n")
	w.remember("drink", "Coffee.")
	w.holds(liveFile, "drink: Coffee.", "cat: Mochi.")

	w.write("- drink: Tea.\npets: Two.\n  cat: Mochi.\n")
	w.run("forget pets")
	w.holds(liveFile, "drink: Tea.", "cat: Mochi.")
}

func TestUnclosedCommentsAreReadInOnePass(t *testing.T) {
	began := time.Now()
	d := parse(strings.Repeat("<!-- a\n", 100_000) + "- drink: Tea.\n")
	if took := time.Since(began); len(d.facts) != 1 || took > 2*time.Second {
		t.Errorf("%d memories, after %v", len(d.facts), took)
	}
}

func TestAnyTextStaysOneMemory(t *testing.T) {
	piece := rapid.SampledFrom([]string{"\n", "# Profile", "- ", "**", "*", ":", "：", ": ", "<!--", "<!-- from x", "-->", "; ", "a", "猫", " ", "\x00", "\xff", "===", "\u2028"})
	text := rapid.Map(rapid.SliceOfN(piece, 0, 6), func(pieces []string) string { return strings.Join(pieces, "") })
	rapid.Check(t, func(t *rapid.T) {
		f, err := newFact(text.Draw(t, "topic"), text.Draw(t, "text"), rapid.Bool().Draw(t, "profile"))
		if err != nil {
			return
		}
		r := &revision{by: byUser, live: parse(handWritten)}
		got := r.live.with(r.signed(f))
		if found := got.where(f.same); len(got.facts) != 6 || len(found) != 1 || found[0].profile != f.profile || found[0].provenance().id != f.id() {
			t.Fatalf("%q is not kept in:\n%s", f, got.text)
		}
	})
}

func TestEditIsSeenAtOnceEvenWithTheSameSizeAndTime(t *testing.T) {
	w := newWorld(t)
	w.remember("drink", "Likes tea.")
	expect.Contains(w.TB, w.recall(1, "a drink"), "tea")
	info, err := os.Stat(w.path(liveFile))
	w.must(err)
	w.write(strings.Replace(w.read(liveFile), "tea", "gin", 1))
	w.must(os.Chtimes(w.path(liveFile), info.ModTime(), info.ModTime()))
	expect.Contains(w.TB, w.recall(1, "a drink"), "gin")
	expect.Contains(w.TB, w.run("show drink"), "From conversation 7 (“Good morning”), 4 January 2027, 09:00, and since changed in an editor.")
}

func TestEditSavedDuringAWriteIsKept(t *testing.T) {
	w := newWorld(t)
	w.write("- a: one\n")
	save := sync.OnceFunc(func() { w.write("- a: one\n- b: by hand\n") })
	_, err := revise(&shelf{host: w, dir: w.path("")}, byUser, func(r *revision) (outcome, error) {
		save()
		return r.remember(fact{topic: "c", text: "three"}, "")
	})
	w.must(err)
	w.holds(liveFile, "a: one", "b: by hand", "c: three")
}

func TestTwoProcessesLoseNoWrite(t *testing.T) {
	w := newWorld(t)
	var wg sync.WaitGroup
	for i, process := range []*world{w, w.another(), w.another()} {
		wg.Go(func() {
			for j := range 10 {
				expect.Contains(w.TB, process.run(fmt.Sprintf("add fact %d %d: yes", i, j)), "Remembered")
			}
		})
	}
	wg.Wait()
	expect.Contains(w.TB, w.run("list"), "30 of 30")
}

func TestUnreadableFileIsReportedOnceAndLeftAlone(t *testing.T) {
	for text, cause := range map[string]string{"- caf\xe9\n": "not UTF-8", "\x00\x01": "NUL", strings.Repeat("x", maxFile+1): "16 MiB"} {
		w := newWorld(t)
		w.write(text)
		expect.Contains(w.TB, w.remember("drink", "Tea."), "error", liveFile, cause)
		w.recall(1, "tea")
		w.recall(1, "tea")
		w.equal(len(w.bubbles), 1)
		w.equal(w.read(liveFile) == text, true)
	}
}

func TestLinkedFileStaysALink(t *testing.T) {
	w := newWorld(t)
	notes := filepath.Join(t.TempDir(), "notes.md")
	w.must(errors.Join(os.WriteFile(notes, nil, 0o600), os.MkdirAll(w.path(""), 0o700)))
	if err := os.Symlink(notes, w.path(liveFile)); err != nil {
		t.Skip(err)
	}
	w.remember("drink", "Tea.")
	text, _ := os.ReadFile(notes)
	expect.Contains(w.TB, string(text), "Tea.")
}

func TestLinkToAFileThatIsAwayIsNotReplaced(t *testing.T) {
	w := newWorld(t)
	notes := filepath.Join(t.TempDir(), "drive", "notes.md")
	w.must(os.MkdirAll(w.path(""), 0o700))
	if err := os.Symlink(notes, w.path(liveFile)); err != nil {
		t.Skip(err)
	}
	expect.Contains(w.TB, w.remember("drink", "Tea."), "error", "drive")
	w.must(os.Mkdir(filepath.Dir(notes), 0o700))
	w.remember("drink", "Coffee.")
	text, _ := os.ReadFile(notes)
	expect.Contains(w.TB, string(text), "Coffee.")
}

func TestDeletingForGoodClearsEveryFile(t *testing.T) {
	w := newWorld(t)
	w.embed = embedder("a", 64)
	w.remember("drink", "Tea.")
	w.remember("illness", "Secret one.")
	call(w, "update", updateArgs{Memory: "illness", Topic: "health", Text: "Secret two."})
	w.remember("health", "Secret three.")
	w.must(os.WriteFile(w.path(".archive.md.new"), []byte("Secret, left by a crash"), 0o600))
	embeddings, _ := w.embed(t.Context(), []string{"health: Secret three."})
	traces := []string{string(quantise(embeddings[0])), "Secret", "health", "illness"}
	w.equal(strings.Contains(w.read(vectorFile), traces[0]), true)

	w.embed = nil
	expect.Contains(w.TB, w.run("delete health"), "earlier versions (2)")
	entries, err := os.ReadDir(w.path(""))
	w.must(err)
	for _, e := range entries {
		expect.Lacks(w.TB, w.read(e.Name()), traces...)
	}
	w.holds(liveFile, "drink: Tea.")
}

func TestDeletingAForgottenMemoryTakesItsEarlierVersions(t *testing.T) {
	w := newWorld(t)
	w.remember("health", "Secret one.")
	w.remember("health", "Secret two.")
	w.run("forget health")
	w.run("delete " + fact{topic: "health", text: "Secret two."}.id())
	w.holds(archiveFile)
}

func TestLineDeletedInAnEditorLosesItsVector(t *testing.T) {
	w := newWorld(t)
	w.embed = embedder("a", 64)
	w.remember("health", "Secret.")
	embeddings, _ := w.embed(t.Context(), []string{"health: Secret."})
	w.embed = nil
	w.write("")
	w.recall(1, "hello")
	expect.Lacks(w.TB, w.read(vectorFile), string(quantise(embeddings[0])))
}
