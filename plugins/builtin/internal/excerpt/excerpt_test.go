package excerpt

import "testing"

func TestCutsFallBetweenCharacters(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Start("日本語", 7), "日本"},
		{Start("日本語", 9), "日本語"},
		{Start("\x80\x80\x80\x80\x80\x80\x80\x80", 6), "\x80\x80"},
		{Line(" 日本\n\x1b語\xff ", 5), "日本 語\uFFFD"},
		{Line("日本語です", 4), "日本語…"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
