package backup

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"tomo/app/keys"
	"tomo/app/yamlfile"
)

// keyless returns a file of settings without the secrets that a person or a plugin has put there.
func keyless(file string) ([]byte, error) {
	text, err := yamlfile.ReadText(os.DirFS(filepath.Dir(file)), filepath.Base(file), file)
	if err != nil {
		return nil, err
	}
	var doc yaml.Node
	_, err = yamlfile.Parse(file, text) // for its limits, and its errors that say where
	if err = cmp.Or(err, yaml.Unmarshal(text, &doc)); err != nil {
		return nil, err
	}
	if doc.IsZero() { // it has only comments
		return []byte(keylessComment(string(text))), nil
	}
	dropKeys(&doc, false)
	return yaml.Marshal(&doc)
}

func dropKeys(n *yaml.Node, secret bool) {
	n.HeadComment, n.LineComment, n.FootComment = keylessComment(n.HeadComment), keylessComment(n.LineComment), keylessComment(n.FootComment)
	switch {
	case n.Kind == yaml.AliasNode && secret:
		dropKeys(n.Alias, true)
	case n.Kind == yaml.ScalarNode && secret && n.ShortTag() != "!!bool":
		n.SetString("")
	case n.Kind == yaml.ScalarNode:
		n.Value = keys.Strip(n.Value)
	}
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode {
			// A mapping under such a name may be a profile or a plugin, so its own names decide.
			secret = i%2 == 1 && keys.Named(n.Content[i-1].Value)
		}
		dropKeys(child, secret)
	}
}

var commentedOut = regexp.MustCompile(`[\w-]+["']?:[ \t]+\S+`)

func keylessComment(comment string) string {
	return commentedOut.ReplaceAllStringFunc(keys.Strip(comment), func(setting string) string {
		if name, _, _ := strings.Cut(setting, ":"); keys.Named(strings.TrimRight(name, `"'`)) {
			return name + ":"
		}
		return setting
	})
}
