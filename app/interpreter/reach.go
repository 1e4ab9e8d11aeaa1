package interpreter

import "slices"

// What a plugin's imports let it touch.
const (
	ReachFiles    = "files"
	ReachNetwork  = "network"
	ReachPrograms = "programs"
)

// Reach lists what the source can touch, judged by its imports.
func (s *Source) Reach() []string {
	reach := []string{}
	for importPath := range s.imports {
		reach = append(reach, reachOf(importPath)...)
	}
	slices.Sort(reach)
	return slices.Compact(reach)
}

func reachOf(importPath string) []string {
	switch importPath {
	case "os", "io/ioutil", "path/filepath", "archive/zip", "text/template", "html/template", "os/user":
		return []string{ReachFiles}
	case "net", "net/http", "net/http/httptest", "net/smtp", "net/textproto", "crypto/tls":
		return []string{ReachNetwork}
	case "os/exec":
		return []string{ReachPrograms}
	}
	return nil
}
