//go:build cgo

package desktop

import (
	"errors"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"

	"tomo/app"
	"tomo/ui/desktop/float"
)

// Diagnose checks what the window needs, and opens none.
func Diagnose() []app.Finding {
	if err := Check(); err != nil {
		return []app.Finding{{Subject: "display", Err: fmt.Errorf("%w, so Tomo chats in the terminal", err), Minor: true,
			Fix: "for a window, start Tomo in a desktop session, where DISPLAY or WAYLAND_DISPLAY names the screen"}}
	}
	around, err := float.Probe()
	if err != nil {
		return []app.Finding{{Subject: "display", Err: fmt.Errorf("nothing can be drawn: %w", err),
			Fix: "install your graphics driver or Mesa (libgl1-mesa-dri), and leave the X server's GLX extension on"}}
	}
	return []app.Finding{{Subject: "display", Detail: "a window can be opened"}, checkCompositor(around), checkFonts()}
}

func checkCompositor(around float.Desktop) app.Finding {
	f := app.Finding{Subject: "compositor", Detail: "the character floats, with smooth edges", Minor: true}
	switch {
	case !around.Floats:
		f.Err, f.Fix = errors.New("this desktop lets no window float, so the character has an ordinary one"), "install XWayland, and log in again"
	case !around.Composited:
		f.Err, f.Fix = errors.New("none is running, so the character has hard edges"), "switch on your desktop's compositing, or run picom"
	}
	return f
}

// checkFonts looks for a font as Fyne does when its own lack a letter.
func checkFonts() app.Finding {
	fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	_ = fonts.UseSystemFonts("") // with no fonts to read, every letter is missing
	fonts.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}})
	var missing []string
	for _, sample := range []struct {
		language string
		letter   rune
	}{{"Chinese", '语'}, {"Japanese", 'ご'}, {"Korean", '말'}} {
		fonts.SetScript(language.LookupScript(sample.letter))
		if face := fonts.ResolveFace(sample.letter); face == nil || !hasLetter(face, sample.letter) {
			missing = append(missing, sample.language)
		}
	}
	f := app.Finding{Subject: "fonts", Detail: "Chinese, Japanese and Korean can be shown", Minor: true,
		Fix: "install Noto Sans CJK (fonts-noto-cjk), and start Tomo again"}
	if len(missing) > 0 {
		f.Err = fmt.Errorf("none has the letters of %s, which will show as boxes", strings.Join(missing, " or "))
	}
	return f
}

func hasLetter(face *font.Face, letter rune) bool {
	_, ok := face.NominalGlyph(letter)
	return ok
}
