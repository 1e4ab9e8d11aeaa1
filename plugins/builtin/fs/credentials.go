package fs

import (
	"context"
	"path/filepath"
	"strings"

	"tomo/pluginapi"
)

// holdsCredentials knows the names under which people keep keys and passwords.
func holdsCredentials(name string) bool {
	name = strings.ToLower(name)
	switch filepath.Ext(name) {
	case ".example", ".sample", ".template", ".dist": // which only show what to fill in
		return false
	case ".env", ".envrc", ".netrc", ".npmrc", ".pypirc", ".pgpass", ".git-credentials", ".pem", ".key", ".p12", ".pfx", ".ppk", ".tfvars":
		return true
	}
	switch name {
	case "_netrc", ".mcp.json", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519",
		"credentials", "credentials.json", "credentials.toml", "secrets.json", "secrets.toml", "secrets.yaml", "secrets.yml":
		return true
	}
	return strings.HasPrefix(name, ".env.")
}

// reviewReading has the user asked before such a file goes to the model and into the history.
func reviewReading(ctx context.Context, args struct{ Path string }) (pluginapi.Review, error) {
	p, err := locate(ctx, args.Path)
	if err != nil || !holdsCredentials(filepath.Base(p.path)) && !holdsCredentials(filepath.Base(p.asked)) {
		return pluginapi.Review{}, err
	}
	return pluginapi.Review{Risk: pluginapi.RiskMedium, Scope: p.path, Preview: p.String() + " may hold keys or passwords, which would be sent to the model."}, nil
}
