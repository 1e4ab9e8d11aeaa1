package wrapping

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func TestWordsStayApartWhereverTheyWrap(t *testing.T) {
	test.NewTempApp(t)
	const sentence = "please bring a rather long shopping list with you, and more words for a third row "
	for name, write := range map[string]func(e *Entry, word string){
		"typed": func(e *Entry, word string) { test.Type(e, word+" ") },
		"corrected": func(e *Entry, word string) {
			for _, typed := range []string{word + " ", " x", "\n"} {
				test.Type(e, typed)
				e.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
			}
		},
		"pasted": func(e *Entry, word string) {
			clipboard := fyne.CurrentApp().Clipboard()
			clipboard.SetContent(word)
			e.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
			test.Type(e, " ")
		},
	} {
		for width := float32(150); width < 240; width += 3 {
			for _, rest := range []string{"", "\nthanks"} {
				e := &Entry{}
				e.Extend(e)
				e.Text = rest
				test.NewTempWindow(t, e).Resize(fyne.NewSize(width, 200))
				for word := range strings.FieldsSeq(sentence) {
					write(e, word)
				}
				if e.Text != sentence+rest {
					t.Errorf("%s at a width of %v: %q", name, width, e.Text)
				}
			}
		}
	}
}
