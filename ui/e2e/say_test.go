package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tomo/assets"
	"tomo/tts/audio"
	"tomo/ui/rig"
)

// A speechServer answers as the documents of OpenAI's, GPT-SoVITS's and whisper.cpp's
// servers say, and keeps a line for each request.
type speechServer struct {
	*httptest.Server

	mu    sync.Mutex
	lines []string
}

// beep is a tenth of a second of sound.
func beep() []byte {
	return audio.Clip{Samples: slices.Repeat([]float32{0.1, 0.1, -0.1, -0.1}, 600), Rate: 24_000}.WAV()
}

func (u *user) speechServer() *speechServer {
	s, routes := &speechServer{}, http.NewServeMux()
	handle := func(route string, answer func(w http.ResponseWriter, r *http.Request) (asked string)) {
		routes.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.lines = append(s.lines, r.URL.Path+" "+answer(w, r)+" key:"+r.Header.Get("Authorization"))
		})
	}
	speak := func(w http.ResponseWriter, r *http.Request) string {
		body, _ := io.ReadAll(r.Body)
		switch text := string(body); {
		case strings.Contains(text, "Refuse"):
			http.Error(w, `{"message": "tts failed", "Exception": "the clip is too short"}`, http.StatusBadRequest)
		case strings.Contains(text, "MP3"):
			_, _ = io.WriteString(w, "ID3\x04\x00")
		default: // a stream's header cannot know its length
			_, _ = w.Write(slices.Concat(beep()[:40], []byte{0xff, 0xff, 0xff, 0xff}, beep()[44:]))
		}
		return string(body)
	}
	weights := func(w http.ResponseWriter, r *http.Request) string {
		_, _ = io.WriteString(w, `{"message": "success"}`)
		return r.FormValue("weights_path")
	}
	transcribe := func(w http.ResponseWriter, r *http.Request) string {
		var clip audio.Clip
		if file, _, err := r.FormFile("file"); err == nil {
			wav, _ := io.ReadAll(file)
			clip, _ = audio.Decode(wav)
		}
		reply := map[string]string{"text": " What time\n is it?\n [BLANK_AUDIO]\n (coughs)\n"}
		if clip.Rate != 16_000 || audio.Power(clip.Samples) < 0.001 {
			reply = map[string]string{"error": "failed to read WAV file"}
		}
		_ = json.NewEncoder(w).Encode(reply)
		return r.Form.Encode()
	}
	handle("POST /v1/audio/speech", speak)
	handle("POST /tts", speak)
	handle("GET /set_gpt_weights", weights)
	handle("GET /set_sovits_weights", weights)
	handle("POST /v1/audio/transcriptions", transcribe)
	handle("POST /inference", transcribe)
	s.Server = httptest.NewServer(routes)
	u.Cleanup(s.Close)
	return s
}

// asked returns the requests since it was last called.
func (s *speechServer) asked() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	lines := s.lines
	s.lines = nil
	return lines
}

// wantAsked asserts one request for each text, which holds that text's parts between "…".
func (s *speechServer) wantAsked(t *testing.T, texts ...string) {
	t.Helper()
	asked := s.asked()
	if len(asked) != len(texts) {
		t.Fatalf("the requests are not %d:\n%s", len(texts), strings.Join(asked, "\n"))
	}
	for i, text := range texts {
		contains(t, asked[i]+"$", strings.Split(text, "…")...)
	}
}

// spokenBy turns speech on, with a server's voice.
func (u *user) spokenBy() *speechServer {
	server := u.speechServer()
	u.tomo("plugin", "config", "openaivoice", "address", server.URL).prints()
	u.tomo("voice", "set", "voice", "openai").prints()
	u.tomo("voice", "on").prints()
	return server
}

const voicedDir = dataDir + "characters/mika/"

// voiced turns to a character with that voice block, and those files beside it.
func (u *user) voiced(voice string, files ...string) {
	u.write(voicedDir+"icon.png", string(assets.Icon()))
	u.write(voicedDir+"character.yaml", "name: Mika\nportraits: {neutral: icon.png, happy: icon.png, sad: icon.png}\nvoice: "+voice)
	for _, name := range files {
		u.write(voicedDir+name, string(beep()))
	}
	u.tomo("character", "use", "mika").prints()
}

func (u *user) recorded(name string) audio.Clip {
	u.Helper()
	clip, err := audio.Decode([]byte(u.read(name)))
	u.must(err)
	return clip
}

func TestDryRunPrintsAnUtteranceALineWithNoVoice(t *testing.T) {
	u := newUser(t)
	u.setenv("PATH", "")
	got := u.tomo("say", "--dry-run", "[happy] *waves* Hi, **Dr. Lee**! It is 98.6°F. 😊 他说：“好。”はい！\n```\ncode\n```").prints().stdout
	if want := "Hi, Dr. Lee!\nIt is 98.6°F.\n他说：“好。”\nはい！\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	u.pipe("From a pipe.", "say", "--dry-run", "-").prints("From a pipe.\n")
	u.pipe(strings.Repeat("a ", 1<<20), "say", "--dry-run", "-").fails("larger than 1 MB")
	u.tomo("say", "--out", "a.wav", "Hello.").fails("espeak-ng is missing")
}

func TestSystemVoiceWritesAFileAtTheChosenSpeed(t *testing.T) {
	needPrograms(t, "espeak-ng")
	u := newUser(t)
	const text = "Guten Tag, wie geht es dir? 你好，今天天气很好。"
	u.tomo("say", "--out", "usual.wav", text).prints()
	u.tomo("voice", "set", "speed", "2").prints()
	u.tomo("say", "--out", "快.wav", text).prints()
	if usual, quick := u.recorded("usual.wav").Duration(), u.recorded("快.wav").Duration(); usual < 3*time.Second || quick > usual*2/3 {
		t.Errorf("it lasts %v, and %v at twice the speed", usual, quick)
	}
	u.tomo("say", "--out", "usual.wav", "今日は晴れ。").fails("cannot speak this language")
	u.tomo("say", "--out", "usual.wav", "*nods* 😊").fails("nothing in that to say")
	u.recorded("usual.wav")
}

func TestVoiceSettingsRefuseWhatCannotBe(t *testing.T) {
	u := newUser(t)
	u.tomo("voice", "set", "volume", "140").fails("between 0 and 100")
	u.tomo("voice", "set", "speed", "fast").fails("not a number")
	u.tomo("voice", "set", "voice", "opnai").fails(`"openai"`)
	u.tomo("voice", "set", "volum", "1").fails(`"volume"`)
	u.tomo("voice", "set", "volume", "35%").prints()
	u.tomo("voice").prints("Speech is off", "35")
	u.tomo("listen").fails("listening is not set up")
}

func TestSpeechKeyGoesOnlyToTheServerThatItWasSavedFor(t *testing.T) {
	u := newUser(t)
	first, second := u.speechServer(), u.speechServer()
	say := func(text string) result { return u.tomo("say", "--voice", "openai", "--out", "a.wav", text) }
	u.tomo("plugin", "config", "openaivoice", "address", first.URL+"/v1/audio/speech").prints()
	u.pipe("sk-first\n", "plugin", "config", "openaivoice", "key").prints()
	say("One. Two.").prints()
	first.wantAsked(t, `{"model":"gpt-4o-mini-tts","input":"One.","voice":"coral","response_format":"wav"} key:Bearer sk-first`, "Two.")
	if length := u.recorded("a.wav").Duration(); length != 200*time.Millisecond {
		t.Errorf("the file lasts %v", length)
	}
	say("An MP3.").fails("The speech server at", "sent no WAV file")

	u.tomo("plugin", "config", "openaivoice", "address", second.URL).prints()
	u.voiced("{name: openai, options: {voice: nova, model: dear, address: " + first.URL + "}}")
	u.tomo("voice", "set", "speed", "1.5").prints()
	say("Three.").prints()
	second.wantAsked(t, `"gpt-4o-mini-tts"…"nova"…"speed":1.5…key:$`)
}

func TestSoVITSGetsTrustedWeightsOnceAndTheClipsOfEachToneInTurn(t *testing.T) {
	u := newUser(t)
	server := u.speechServer()
	u.tomo("plugin", "config", "sovits", "address", server.URL+"/tts").prints()
	const clips = `clips: [{tone: happy, file: h1.wav, language: ja, text: やった}, {tone: neutral, file: n.wav, language: JA}, {tone: happy, file: h2.wav}]`
	u.voiced(`{name: gpt-sovits, options: {gpt_model: m/g.ckpt, sovits_model: m/s&.pth}, `+clips+`}`, "h1.wav", "h2.wav", "n.wav", "m/g.ckpt", "m/s&.pth")
	say := func(text string) result { return u.tomo("say", "--out", "a.wav", text) }
	dir, err := filepath.EvalSymlinks(filepath.Join(u.home, voicedDir))
	u.must(err)

	say("Hello.").prints().warns("tomo voice trust")
	server.wantAsked(t, "/tts…n.wav")
	u.tomo("voice", "trust").prints()
	say("[happy] はい。 How are you? うん。[sad] 大丈夫。").prints()
	server.wantAsked(t, "/set_gpt_weights "+dir+"/m/g.ckpt ", "/set_sovits_weights "+dir+"/m/s&.pth ",
		`"text":"はい。","text_lang":"ja","ref_audio_path":"`+dir+`/h1.wav","prompt_text":"やった","prompt_lang":"ja"`,
		`"text_lang":"en"…h2.wav…"prompt_lang":"auto"`, "h1.wav", `"text_lang":"ja"…n.wav…"prompt_lang":"ja"`)
	say("Refuse.").fails("The GPT-SoVITS server at", "the clip is too short")
	server.asked()

	say("Привет.").fails("cannot speak this language")
	u.write(voicedDir+"m/g.ckpt", "other weights")
	say("Hello.").prints().warns("tomo voice trust")
	u.tomo("voice", "trust").prints()
	u.tomo("voice").prints("Trusted models: m/g.ckpt")
	u.tomo("voice", "distrust").prints()
	say("Hello.").prints()
	server.wantAsked(t, "/tts", "/tts")

	u.write("private.ckpt", "")
	u.must(os.Symlink(filepath.Join(u.home, "private.ckpt"), filepath.Join(dir, "link.ckpt")))
	for _, outside := range []string{"link.ckpt", "../../../../../private.ckpt", filepath.Join(u.home, "private.ckpt")} {
		u.voiced(`{name: gpt-sovits, options: {gpt_model: "` + outside + `"}, ` + clips + `}`)
		if trust := u.tomo("voice", "trust"); outside != "link.ckpt" {
			trust.fails("in the character's folder")
		} else {
			say("Hello.").fails("in the character's folder")
		}
	}
	server.wantAsked(t)
}

func TestFailingVoiceIsToldOnceAndChatGoesOn(t *testing.T) {
	u := newUser(t)
	server := u.spokenBy()
	u.model(rig.Say("Refuse one. Refuse two."))
	if r := u.pipe("one\ntwo\n", "chat").prints("Refuse two.\nRefuse one."); strings.Count(r.stderr, "cannot be spoken") != 1 {
		t.Errorf("told %q", r.stderr)
	}
	server.wantAsked(t, "one", "two", "one", "two")
	u.tomo("voice", "mute").prints()
	u.tomo("chat", "-m", "three").prints("Refuse")
	server.wantAsked(t)
}

func TestRecognizersTranscribeAFile(t *testing.T) {
	u := newUser(t)
	server := u.speechServer()
	u.write("said.wav", string(beep()))
	u.write("silent.wav", string(audio.Clip{Samples: make([]float32, 100), Rate: 8000}.WAV()))
	u.tomo("plugin", "config", "transcribe", "address", server.URL).prints()
	u.tomo("plugin", "config", "transcribe", "whisper_address", server.Listener.Addr().String()).prints()
	u.pipe("sk-mine\n", "plugin", "config", "transcribe", "key").prints()

	u.tomo("voice", "set", "recognizer", "whisper").prints()
	if got := u.tomo("listen", "said.wav").prints().stdout; got != "What time is it?\n" {
		t.Errorf("got %q", got)
	}
	server.wantAsked(t, "/inference language=auto&response_format=json key:$")
	u.tomo("voice", "set", "recognizer", "openai").prints()
	u.tomo("voice", "set", "language", "German").prints()
	u.tomo("listen", "said.wav").prints("What time is it?")
	server.wantAsked(t, "/v1/audio/transcriptions language=de&model=gpt-4o-mini-transcribe&response_format=json key:Bearer sk-mine")
	u.tomo("listen", "silent.wav").fails("sent no transcript", "failed to read WAV file")
	u.tomo("listen", settingsFile).fails("not a WAV file")
}

func TestSubtitledCharacterIsHeardInOneLanguageAndReadInAnother(t *testing.T) {
	u := newUser(t)
	server := u.spokenBy()
	model := u.model(rig.Say("[happy] <sa", "y>おはよう", "。</say> Good morning. <say>元気？</s", "ay> Feeling well?"))
	u.voiced("{language: Japanese}")

	for _, args := range [][]string{{"chat", "-m", "hi"}, {"history", "show"}, {"history", "search", "morning"}, {"history", "export"}} {
		lacks(t, u.tomo(args...).prints("Good morning. Feeling well?").stdout, "おはよう", "say>")
	}
	contains(t, model.Requests()[0].Body, "You speak Japanese aloud")
	server.wantAsked(t, `"input":"おはよう。"`, `"input":"元気？"`)
	u.tomo("voice", "off").prints()
	lacks(t, u.tomo("prompt").prints().stdout, "You speak Japanese")
}

func TestUsualVoiceStandsInForACharactersOwn(t *testing.T) {
	u := newUser(t)
	server := u.spokenBy()
	u.model(rig.Say("One. Two."))
	u.tomo("plugin", "config", "sovits", "address", server.URL).prints()
	u.voiced("{name: gpt-sovits, options: {voice: hers}}")
	if r := u.tomo("chat", "-m", "hi").prints("One. Two."); strings.Count(r.stderr, "stands in for Mika's own") != 1 {
		t.Errorf("told %q", r.stderr)
	}
	server.wantAsked(t, "One.…coral", "Two.…coral")
}

func TestAnswerIsSpokenAloneOnceReasoningIsKnownForWhatItIs(t *testing.T) {
	u := newUser(t)
	server := u.spokenBy()
	u.model(rig.Say("I muse and muse ", "</think>", "Four."))
	u.tomo("chat", "-m", "one").prints("Four.")
	asked := server.asked()
	contains(t, asked[len(asked)-1], `"input":"Four."`)
	u.tomo("chat", "-m", "two").prints("Four.")
	server.wantAsked(t, `"input":"Four."`)
}

func TestLanguageThatTheVoiceRefusesIsNoLongerAskedFor(t *testing.T) {
	u := newUser(t)
	model := u.model(rig.Say("<say>ก</say> Yes."))
	u.voiced("{language: th}")
	u.tomo("voice", "on").prints()
	u.pipe("one\ntwo\n", "chat").prints("Yes.").warns("is not spoken")
	contains(t, model.Requests()[0].Body, "under subtitles")
	lacks(t, model.Requests()[1].Body, "under subtitles")
}
