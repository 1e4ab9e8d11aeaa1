package systemvoice

import (
	"context"
	"fmt"
	"math"

	"tomo/pluginapi"
)

// sapiScript is constant: the language, the speaker, the rate and the text reach it as
// lines of input. Speak, unlike SpeakSsml, reads no markup.
const sapiScript = `
$ErrorActionPreference = 'Stop'
Add-Type -AssemblyName System.Speech
$lines = [IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8)
$language = $lines.ReadLine()
$speaker = $lines.ReadLine()
$speech = [Speech.Synthesis.SpeechSynthesizer]::new()
$speech.Rate = [int]$lines.ReadLine()
$voices = @($speech.GetInstalledVoices() | Where-Object { $_.Enabled -and (-not $language -or $_.VoiceInfo.Culture.TwoLetterISOLanguageName -eq $language) })
if (-not $voices) { exit 0 }
$named = @($voices | Where-Object { $speaker -and $_.VoiceInfo.Name.ToLower().Contains($speaker.ToLower()) })
if ($named) { $speech.SelectVoice($named[0].VoiceInfo.Name) } elseif ($language) { $speech.SelectVoice($voices[0].VoiceInfo.Name) }
$wav = [IO.MemoryStream]::new()
$speech.SetOutputToWaveStream($wav)
$speech.Speak($lines.ReadToEnd())
$speech.SetOutputToNull()
$wav.WriteTo([Console]::OpenStandardOutput())
`

func sapi(ctx context.Context, p phrase) ([]byte, error) {
	if p.usual {
		p.language = ""
	}
	rate := int(math.Round(10 * math.Log(p.speed) / math.Log(3))) // ten steps make it three times as fast
	engine := program{name: "powershell", remedy: "install Windows PowerShell, or add it to PATH"}
	input := fmt.Sprintf("%s\n%s\n%d\n%s", p.language, p.speaker, rate, p.text)
	wav, err := engine.run(ctx, input, "-NoProfile", "-NonInteractive", "-InputFormat", "None", "-Command", sapiScript)
	if err == nil && len(wav) == 0 {
		err = fmt.Errorf("%w; add a voice for it under Speech in Windows Settings", pluginapi.ErrLanguage)
	}
	return wav, err
}
