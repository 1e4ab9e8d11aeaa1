package tavern

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"tomo/app/character"
	"tomo/app/character/loose"
	"tomo/pluginapi"
)

// Scheme begins the address of a file in a CHARX.
const Scheme = "embeded://" //nolint:misspell // the specification spells it so

// maxPictures is how many of a card's are used.
const maxPictures = 1024

// An Asset is a picture of the character that a V3 card names.
type Asset struct {
	Expression string // empty for the card's own picture
	URI, Ext   string
	Unused     bool // it is past the limits, or of a kind that cannot be shown, and is only kept
	entry      loose.Object
}

// Embedded returns the asset's path in the archive or among the PNG's assets, if it is there.
func (a Asset) Embedded() (name string, ok bool) {
	for _, scheme := range []string{Scheme, "embedded://", "__asset:"} {
		if len(a.URI) > len(scheme) && strings.EqualFold(a.URI[:len(scheme)], scheme) {
			return character.CleanPath(a.URI[len(scheme):]), true
		}
	}
	return "", false
}

// Assets lists the main icon and the expressions.
func (c Card) Assets() (assets []Asset) {
	var icon *Asset
	used := map[string]bool{}
	for _, entry := range c.data().Objects("assets") {
		a, name := Asset{URI: entry.Text("uri"), Ext: strings.ToLower(entry.Text("ext")), entry: entry}, entry.Text("name")
		a.Unused = slices.Contains([]string{"avif", "svg", "bmp", "mp4", "webm"}, strings.TrimPrefix(a.Ext, "."))
		switch strings.ToLower(entry.Text("type")) {
		case "emotion", "expression":
			a.Expression = cmp.Or(character.ExpressionName(strings.TrimSuffix(name, "."+a.Ext)), pluginapi.ExpressionNeutral)
			a.Unused = a.Unused || len(assets) >= maxPictures || len(used) == character.MaxExpressions && !used[a.Expression] && a.Expression != pluginapi.ExpressionNeutral
			if assets = append(assets, a); !a.Unused && a.Expression != pluginapi.ExpressionNeutral {
				used[a.Expression] = true
			}
		case "icon":
			if icon == nil || strings.EqualFold(name, "main") {
				icon = &a
			}
		}
	}
	if icon != nil {
		assets = slices.Insert(assets, 0, *icon)
	}
	return assets
}

// Embedding returns the card as V3, naming a character's files as its pictures. Its
// other assets, and those on the web, stay.
func (c Card) Embedding(who character.Character) Card {
	c = c.AtLeast(3)
	avatar := cmp.Or(who.Avatar, who.Portraits[pluginapi.ExpressionNeutral])
	wanted := []Asset{{URI: avatar}}
	for _, expression := range who.Expressions() {
		for _, file := range append([]string{who.Portraits[expression]}, who.Variants[expression]...) {
			if expression != pluginapi.ExpressionNeutral || file != avatar {
				wanted = append(wanted, Asset{Expression: expression, URI: file})
			}
		}
	}
	point := func(entry loose.Object, file string) {
		entry.Set("uri", Scheme+file)
		entry.Set("ext", strings.ToLower(strings.TrimPrefix(path.Ext(file), ".")))
	}
	wasThere := func(a Asset) bool {
		file, embedded := a.Embedded()
		_, err := fs.Stat(who.Files, file)
		return !embedded || err == nil
	}
	// An entry that names its file already keeps it; the rest share what is left.
	var unmatched []Asset
	for _, a := range c.Assets() {
		file, _ := a.Embedded()
		if i := slices.IndexFunc(wanted, func(w Asset) bool { return w.Expression == a.Expression && w.URI == file }); i >= 0 {
			wanted = slices.Delete(wanted, i, i+1)
		} else if file == "" || who.Portraits[a.Expression] != file {
			unmatched = append(unmatched, a)
		}
	}
	for _, a := range unmatched {
		i := slices.IndexFunc(wanted, func(w Asset) bool { return w.Expression == a.Expression })
		switch kept := a.Unused || strings.HasPrefix(a.URI, "http"); {
		case kept && a.Expression == "":
			a.entry.Set("name", "original") // only one icon may be the main one
		case kept:
		case i >= 0:
			point(a.entry, wanted[i].URI)
			wanted = slices.Delete(wanted, i, i+1)
		case wasThere(a):
			clear(a.entry) // the user has dropped it
		}
	}
	entries := slices.DeleteFunc(c.data().Objects("assets"), func(entry loose.Object) bool { return len(entry) == 0 })
	for _, w := range wanted {
		entry := loose.Object{"type": "emotion", "name": w.Expression}
		if w.Expression == "" {
			entry = loose.Object{"type": "icon", "name": "main"}
		}
		point(entry, w.URI)
		entries = append(entries, entry)
	}
	c.data().SetObjects("assets", entries)
	return c
}
