// Package lang words the interface in the user's language. English text is its own
// key, so a missing translation shows as English.
package lang

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/jeandeaual/go-locale"

	"tomo/app/yamlfile"
)

// A Language is one that Tomo's interface is written in.
type Language struct {
	Code string // ISO 639-1
	Name string // in itself
}

// English is the language of the source.
const English = "en"

// All lists the languages, English first.
func All() []Language {
	return []Language{{English, "English"}, {"zh", "简体中文"}, {"ja", "日本語"}}
}

// Match returns the code of the language that a name such as zh_CN.UTF-8 stands for.
func Match(name string) (code string, ok bool) {
	code = strings.ToLower(strings.TrimSpace(name))
	if end := strings.IndexAny(code, "-_."); end >= 0 {
		code = code[:end]
	}
	return code, slices.ContainsFunc(All(), func(l Language) bool { return l.Code == code })
}

// System returns the first of the system's preferred languages that Tomo has, or English.
func System() string {
	preferred, _ := locale.GetLocales() // a system may have none set
	for _, name := range preferred {
		if code, ok := Match(name); ok {
			return code
		}
	}
	return English
}

// A Catalog maps English text to another language's. The nil one is English.
type Catalog map[string]string

// Load reads a catalog from JSON. With no such file, the catalog is English.
func Load(files fs.FS, name string) (c Catalog, err error) {
	if _, err := fs.Stat(files, name); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	data, err := yamlfile.ReadText(files, name, name)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return c, nil
}

// Translate words a text, and then fills it in as fmt.Sprintf does if there are args.
func (c Catalog) Translate(text string, args ...any) string {
	if text = cmp.Or(c[text], text); len(args) == 0 {
		return text
	}
	return fmt.Sprintf(text, args...)
}
