package character_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tomo/app/character"
	"tomo/assets"
)

const face = "portraits: {neutral: a.png}\n"

// shelfOf takes ids and the texts of their files in turn.
func shelfOf(t *testing.T, characters ...string) character.Shelf {
	s := character.Shelf{Builtin: assets.Character(), Dir: t.TempDir()}
	for pair := range slices.Chunk(characters, 2) {
		dir := filepath.Join(s.Dir, pair[0])
		if err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(filepath.Join(dir, "a.png"), nil, 0o600), os.WriteFile(filepath.Join(dir, character.FileName), []byte(pair[1]), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func TestBrokenCharacterIsListedWithItsCauseAmongTheOthers(t *testing.T) {
	causes := []string{"", "not valid YAML", "yaml:2: a colour is six hex digits", `no file "../x"`, "opening must be", "not among the portraits", ""}
	list, err := shelfOf(t, "a", "name: [", "b", face+"colors: {accent: pink}", "c", face+"voice: {clips: [{file: ../x}]}", "d", face+"opening: 1",
		"e", face+"variants: {joy: [a.png]}", "f", face+"colors: {accent: F80}").List()
	if err != nil || len(list) != len(causes) {
		t.Fatalf("listed %d: %v", len(list), err)
	}
	for i, c := range list {
		if c.Name == "" || (c.Err == nil) != (causes[i] == "") || c.Err != nil && !strings.Contains(c.Err.Error(), causes[i]) {
			t.Errorf("%s is called %q and has %v, want %q", c.ID, c.Name, c.Err, causes[i])
		}
	}
	if accent := list[6].Colors.Accent; accent != "#ff8800" {
		t.Errorf("the accent is %q", accent)
	}
}

func TestEditKeepsCommentsAndOtherFieldsAndAFailedOneKeepsAll(t *testing.T) {
	s := shelfOf(t, "a", "# mine\nname: A\nrenderer_options: {odd: [1, two]}\n"+face)
	rename := func(name string, result error) error {
		_, err := s.Edit("a", func(d *character.Draft) error {
			d.Name = name
			_, err := d.Add("new/"+name, strings.NewReader(""))
			return errors.Join(err, result)
		})
		return err
	}
	if rename("B", nil) != nil || rename("C", os.ErrClosed) == nil {
		t.Fatal("the edits ended otherwise")
	}
	text, _ := os.ReadFile(filepath.Join(s.Dir, "a", character.FileName))
	added, _ := os.ReadDir(filepath.Join(s.Dir, "a", "new"))
	if !strings.HasPrefix(string(text), "# mine\nname: B\n") || !strings.Contains(string(text), "two") || len(added) != 1 {
		t.Errorf("there are %v and:\n%s", added, text)
	}
}

func TestRemovingTwiceUnderOneIDKeepsBoth(t *testing.T) {
	s := shelfOf(t)
	for _, name := range []string{"First", "Second"} {
		_, err := s.Edit(character.DefaultID, func(d *character.Draft) error {
			d.Name = name
			return nil
		})
		if err = errors.Join(err, s.Remove(character.DefaultID)); err != nil {
			t.Fatal(err)
		}
	}
	if s.Remove(character.DefaultID) == nil || s.Remove("..") == nil || s.Restore("..") == nil {
		t.Error("what is no folder on the shelf was moved")
	}
	err := errors.Join(s.Restore("tomo"), s.Restore("tomo-2"))
	if list, _ := s.List(); err != nil || len(list) != 2 || list[0].Name != "Second" || list[1].Name != "First" {
		t.Errorf("got %+v, %v", list, err)
	}
}
