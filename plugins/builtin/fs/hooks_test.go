package fs

import "testing"

func TestHooksNamedInTheUsersGitSettingsAreProtected(t *testing.T) {
	d := newDesk(t)
	t.Setenv("HOME", d.folder)
	t.Setenv("USERPROFILE", d.folder)
	t.Setenv("XDG_CONFIG_HOME", "")
	d.put(".gitconfig", "[core] hooksPath = ~/shared\n[includeIf \"gitdir:~/[a-z]/\"]\n\tpath = dotfiles/work\n[include]\npath = .gitconfig\n[tool]\npath = notes.txt")
	d.put("dotfiles/work", "[core]\nhookspath = checks")
	d.put(".config/git/config", "[core]\nhooksPath = ~/other")
	d.put("repo/.git/config", "[include]\npath = ../team.inc")
	for _, path := range []string{"shared/pre-commit", "other/pre-push", "repo/checks/pre-commit", "dotfiles/work", "repo/team.inc"} {
		d.call("write_file", writeArgs{path, "x"}).fails("can make code run later")
	}
	for _, path := range []string{"plain/checks/a", "notes.txt", "repo/a"} {
		d.call("write_file", writeArgs{path, "x"}).says("Created")
	}
}
