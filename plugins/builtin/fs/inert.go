package fs

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tomo/plugins/builtin/internal/realpath"
)

// triggers are the files and folders, at any depth, whose content other programs run
// with nobody asking for it. They are in lower case.
const triggers = `
	.git .hg .jj .gitconfig .hgrc .config/git .githooks .husky .pre-commit-config.yaml lefthook.yml .lefthook.yml
	.profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .zshrc .zshenv .zprofile .zlogin .zlogout
	.cshrc .tcshrc .kshrc .xprofile .xinitrc .xsession .xsessionrc .pam_environment .envrc .config/fish .ssh
	.config/autostart .config/systemd .config/environment.d .local/share/systemd .local/bin
	.vimrc .exrc .config/nvim .emacs .emacs.d .vscode/tasks.json .vscode/settings.json .mcp.json .claude/settings.json
	.claude/settings.local.json library/launchagents library/launchdaemons programs/startup
	documents/powershell documents/windowspowershell`

// systemTriggers count only where they are, since a project may hold an etc of its own.
const systemTriggers = `/etc /var/spool/cron /usr/lib/systemd /usr/bin /usr/sbin /usr/local/bin`

// checkInert refuses a write that would run code later, with no command approved.
func checkInert(p place) error {
	if what := cmp.Or(trigger(p.asked), trigger(p.path), gitTrigger(p.path), linkedTrigger(p.path)); what != "" {
		return fmt.Errorf("%s is not written, because a change to %s can make code run later; ask the user to make it", p, what)
	}
	return nil
}

func trigger(path string) string {
	names := strings.Split(strings.ToLower(filepath.ToSlash(path)), "/")
	for i, name := range names {
		name, _, _ = strings.Cut(name, ":") // Windows drops a stream's name, and final dots and spaces
		names[i] = strings.TrimRight(name, ". ")
	}
	path = strings.Join(names, "/") + "/"
	for name := range strings.FieldsSeq(triggers) {
		if strings.Contains(path, "/"+name+"/") {
			return name
		}
	}
	return ""
}

// linkedTrigger finds the triggers that lead to a path under another name, as those
// in a home do to a folder of dotfiles.
func linkedTrigger(path string) string {
	names := strings.Fields(systemTriggers)
	if home, err := os.UserHomeDir(); err == nil {
		for name := range strings.FieldsSeq(triggers) {
			names = append(names, filepath.Join(home, name))
			if name != ".local/bin" { // its links are to projects, which are there to be worked on
				names = append(names, linksIn(filepath.Join(home, name), 2)...)
			}
		}
	}
	if i := slices.IndexFunc(names, func(name string) bool { return leadsTo(name, path) }); i >= 0 {
		return names[i]
	}
	return ""
}

// linksIn lists the links in so many levels of a folder.
func linksIn(folder string, levels int) (links []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); entry.Type()&os.ModeSymlink != 0 {
			links = append(links, path)
		} else if entry.IsDir() && levels > 1 {
			links = append(links, linksIn(path, levels-1)...)
		}
	}
	return links
}

func gitTrigger(path string) string {
	// A HEAD makes a repository of any folder, whose config then names programs to run.
	if realpath.Fold(filepath.Base(path)) == realpath.Fold("HEAD") {
		return "a Git repository"
	}
	users := usersGitSettings()
	reaches := func(name string) bool { return leadsTo(name, path) }
	for dir := path; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if exists(dir, "HEAD") && (exists(dir, "objects") || exists(dir, "commondir")) {
			return "a Git repository"
		}
		settings := users.with(filepath.Join(dir, ".git", "config"))
		if slices.ContainsFunc(settings.hooks(dir), reaches) {
			return "Git's hooks"
		} else if slices.ContainsFunc(settings.files, reaches) {
			return "Git's settings"
		}
	}
	return ""
}

// leadsTo reports whether path is, or is inside, what a name resolves to.
func leadsTo(name, path string) bool {
	target, err := realpath.Resolve(name)
	return err == nil && realpath.Within(realpath.Fold(target), realpath.Fold(path))
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}
