package skills

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/excerpt"
)

// The Agent Skills format's limits, in characters.
const (
	maxName        = 64
	maxDescription = 1024
)

// A skill is what is kept of a SKILL.md between turns. It never changes.
type skill struct {
	name, description string

	shelf  shelf
	folder string
	info   fs.FileInfo // of the SKILL.md
	digest [sha256.Size]byte
	fault  error
}

func readSkill(s shelf, shelfKey, name string, info fs.FileInfo) *skill {
	sk := &skill{shelf: s, folder: name, info: info}
	var header frontMatter
	if err := sk.use(func(f folder) error {
		header, _, sk.fault = sk.read(f)
		return nil
	}); err != nil {
		return &skill{fault: err} // without info, as this can mend while the file stays the same
	}
	sk.name = cmp.Or(excerpt.Line(pluginapi.Visible(header.Name), maxName), excerpt.Line(pluginapi.Visible(name), maxName))
	sk.description = excerpt.Line(pluginapi.Visible(header.Description), maxDescription)
	if sk.fault == nil && sk.description == "" {
		sk.fault = errors.New("its front matter has no description, which tells the model when to use it")
	}
	sk.digest = sha256.Sum256(fmt.Appendf(nil, "%q", []string{sk.name, sk.description, shelfKey, name, info.Name()}))
	return sk
}

func (s *skill) read(f folder) (frontMatter, string, error) {
	text, err := f.text(s.info.Name())
	if err != nil {
		return frontMatter{}, "", fmt.Errorf("its SKILL.md cannot be read: %w", err)
	}
	return splitFrontMatter(text)
}

func (s *skill) place() string { return s.shelf.place(s.folder) }

// use calls do with the skill's folder as it is now.
func (s *skill) use(do func(folder) error) error {
	f, err := s.shelf.open(s.folder)
	if err != nil {
		return fmt.Errorf("its folder cannot be used: %w", err)
	}
	return errors.Join(do(f), f.close())
}
