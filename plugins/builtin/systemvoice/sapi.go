package systemvoice

import "context"

// sapiScript is constant: the language and the text reach it as two lines of
// input. Speak, unlike SpeakSsml, reads no markup.
const sapiScript = `
$ErrorActionPreference = 'Stop'
Add-Type -AssemblyName System.Speech
$lines = [IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8)
$language = $lines.ReadLine()
$speech = [Speech.Synthesis.SpeechSynthesizer]::new()
if ($language) {
	$voices = @($speech.GetInstalledVoices() | Where-Object { $_.Enabled -and $_.VoiceInfo.Culture.TwoLetterISOLanguageName -eq $language })
	if (-not $voices) { exit 0 }
	$speech.SelectVoice($voices[0].VoiceInfo.Name)
}
$wav = [IO.MemoryStream]::new()
$speech.SetOutputToWaveStream($wav)
$speech.Speak($lines.ReadToEnd())
$speech.SetOutputToNull()
$wav.WriteTo([Console]::OpenStandardOutput())
`

func sapi(ctx context.Context, p phrase) ([]byte, error) {
	language := p.language
	if p.latin {
		language = ""
	}
	engine := program{name: "powershell", remedy: "install Windows PowerShell, or add it to PATH"}
	return engine.run(ctx, language+"\n"+p.text, "-NoProfile", "-NonInteractive", "-InputFormat", "None", "-Command", sapiScript)
}
