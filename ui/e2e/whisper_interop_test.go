//go:build interop

package e2e

import (
	"encoding/binary"
	"net"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
)

// emptyWhisperModel has a model's header and no weights. whisper.cpp takes such a file for
// testing, and hears nothing with it.
func emptyWhisperModel() []byte {
	const magic, vocabulary, mels, bands = 0x67676d6c, 51865, 80, 201
	header := []int32{magic, vocabulary, 1500, 64, 1, 4, 448, 64, 1, 4, mels, 1, mels, bands}
	file, _ := binary.Append(nil, binary.LittleEndian, append(header, make([]int32, mels*bands)...)) // its size is fixed
	return append(file, "\x01\x00\x00\x00\x01\x00\x00\x00 "...)                                      // the one word that it looks up
}

func TestRealWhisperServerTakesARecording(t *testing.T) {
	program, err := exec.LookPath("whisper-server")
	if err != nil {
		t.Skip("whisper-server is not installed")
	}
	u := newUser(t)
	u.write("model.bin", string(emptyWhisperModel()))
	free, err := net.Listen("tcp", "127.0.0.1:0")
	u.must(err)
	address := free.Addr().(*net.TCPAddr)
	u.must(free.Close())
	server := u.start(exec.Command(program, "--model", filepath.Join(u.home, "model.bin"), "--port", strconv.Itoa(address.Port), "--threads", "1"))
	u.await("the server listens", func() bool {
		conn, err := net.Dial("tcp", address.String())
		return err == nil && conn.Close() == nil
	})

	defer func() { t.Log(server.Output()) }()
	u.tomo("say", "--out", "said.wav", "What time is it?").prints()
	u.tomo("plugin", "config", "transcribe", "whisper_address", address.String()).prints()
	u.tomo("voice", "set", "recognizer", "whisper").prints()
	u.tomo("listen", "said.wav").fails("no speech was heard")
	u.tomo("voice", "set", "language", "de").prints()
	u.tomo("listen", "said.wav").fails("no speech was heard")
	samples := len(u.recorded("said.wav").At(16_000).Samples)
	contains(t, server.Output(), "'speech.wav' ("+strconv.Itoa(samples)+" samples", "lang = auto", "lang = de")
}
