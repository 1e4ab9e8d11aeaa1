package mcp

import (
	"strings"
	"testing"
)

func TestKeysAmongArgumentsAreHiddenAndTheRestShown(t *testing.T) {
	c := config{Args: []string{
		"-y", "@modelcontextprotocol/server-filesystem", "mcp-server-sequential-thinking", "/home/me/notes", "--port", "8080",
		"--api-key", "PLANT", "--token=PLANTb", "-e", "DB_PASSWORD=PLANTc", "--header", "X-Id:PLANTd", "sk-PLANT-0123456789abcdef",
		"postgres://me:PLANTe@db/shop", "--url=https://example.com/mcp?k=PLANTfghij",
	}}
	hide := c.secrets(nil)
	for _, said := range []string{strings.Join(c.Args, " "), "PLANTb PLANTc PLANTd PLANTe PLANTfghij"} {
		if got := hide.Replace(said); strings.Contains(got, "PLANT") || strings.Contains(got, "]b") {
			t.Errorf("shown: %s", got)
		}
	}
	if plain := strings.Join(c.Args[:6], " "); hide.Replace(plain) != plain {
		t.Errorf("hidden: %s", hide.Replace(plain))
	}
}
