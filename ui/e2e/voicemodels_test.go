package e2e

import (
	"strings"
	"testing"

	"tomo/ui/rig"
)

func TestVoicePageIsWhereACharactersModelsAreAgreedTo(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Say())
	d.voiced("{name: gpt-sovits, options: {gpt_model: g.ckpt}}\ngreeting: '[happy] Hello.'", "g.ckpt")
	lacks(t, d.user.tomo("character", "import", voicedDir).prints("Hello.").stdout, "happy")
	d.open()
	d.settings("Voice")
	d.snap("untrusted")
	for _, trusted := range []bool{true, false} {
		d.click(d.in(200, 180))
		d.await("the choice is saved", func() bool { return strings.Contains(d.read(settingsFile), "trusted_voices") == trusted })
	}
}
