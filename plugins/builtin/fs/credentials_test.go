package fs

import (
	"testing"

	"tomo/pluginapi"
)

func TestFilesOfKeysAreReadOnlyAfterAsking(t *testing.T) {
	d := newDesk(t)
	for _, name := range []string{".env", "sub/.ENV.local", "id_ed25519", ".env.example", "env.go"} {
		d.put(name, "TOKEN=in "+name)
	}
	d.link("innocent", ".env")
	for name, asks := range map[string]bool{".env": true, "sub/.ENV.local": true, "id_ed25519": true, "innocent": true, ".env.example": false, "env.go": false, "": false} {
		for tool, args := range map[string]any{"read_file": readArgs{Path: name}, "grep": grepArgs{Pattern: "TOKEN", Path: name}} {
			if review, err := d.review(tool, args); err != nil || (review.Risk == pluginapi.RiskMedium) != asks {
				t.Errorf("%s of %q: %+v, %v", tool, name, review, err)
			}
		}
	}
	d.call("grep", grepArgs{Pattern: "TOKEN", FilesOnly: true}).is(".env.example\nenv.go\n[3 files of keys or passwords, such as .env, not searched; give one as the path]\n")
	d.call("grep", grepArgs{Pattern: "TOKEN", Path: ".env"}).says("in .env")
}
