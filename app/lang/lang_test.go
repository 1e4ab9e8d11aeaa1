package lang

import (
	"testing"
	"testing/fstest"
)

func TestMatchTakesLocalesAsSystemsWriteThem(t *testing.T) {
	for name, want := range map[string]string{"zh_CN.UTF-8": "zh", "zh-Hans-CN": "zh", " JA ": "ja", "en_GB": "en", "de_DE": "", "C": "", "": ""} {
		if code, ok := Match(name); ok != (want != "") || ok && code != want {
			t.Errorf("%q gives %q, %v", name, code, ok)
		}
	}
}

func TestTranslateReordersArgumentsAndFallsBackToEnglish(t *testing.T) {
	c, err := Load(fstest.MapFS{"ja.json": {Data: []byte("\ufeff" + `{"%s of %s": "%[2]sの%[1]s"}`)}}, "ja.json")
	if got := c.Translate("%s of %s", "a", "b") + c.Translate(" 100% new"); err != nil || got != "bのa 100% new" {
		t.Errorf("got %q, %v", got, err)
	}
}
