package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestUpdateKeepsCommentsAndWhatOthersHaveSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.yaml")
	if err := os.WriteFile(path, []byte("\ufeff# My settings.\r\n\r\nmodel:\r\n  name: mine # the good one\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var writers sync.WaitGroup
	for i := range 8 {
		file := Open(path)
		writers.Go(func() {
			if err := file.Update(func(s *Settings) { s.Plugins[fmt.Sprint(i)] = Plugin{Settled: true} }); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	text, _ := os.ReadFile(path)
	if got := Open(path).Get(); len(got.Plugins) != 8 || got.Model.Name != "mine" || strings.Count(string(text), "#") != 2 {
		t.Errorf("the file is:\n%s", text)
	}
}
