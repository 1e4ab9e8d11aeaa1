// Command generate writes the library's symbols and export data.
package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

// offered are the packages that plugins may import.
const offered = `
	tomo/pluginapi tomo/pluginapi/plugintest tomo/pluginapi/plugintest/wire tomo/app/interpreter/testing
	archive/tar archive/zip bufio bytes cmp compress/flate compress/gzip compress/zlib
	container/heap container/list container/ring context
	crypto crypto/aes crypto/cipher crypto/ed25519 crypto/hmac crypto/md5 crypto/rand crypto/sha1 crypto/sha256
	crypto/sha512 crypto/subtle crypto/tls crypto/x509
	encoding encoding/base32 encoding/base64 encoding/binary encoding/csv encoding/hex encoding/json encoding/pem encoding/xml
	errors flag fmt hash hash/adler32 hash/crc32 hash/fnv html html/template
	image image/color image/color/palette image/draw image/gif image/jpeg image/png
	io io/fs io/ioutil iter log log/slog maps math math/big math/bits math/cmplx math/rand math/rand/v2
	mime mime/multipart net net/http net/http/cookiejar net/http/httptest net/mail net/netip net/smtp net/textproto net/url
	os os/exec os/user path path/filepath reflect regexp runtime slices sort strconv strings sync sync/atomic
	testing/fstest text/tabwriter text/template time unicode unicode/utf16 unicode/utf8`

// withheld reports a function or variable that would act on the host, escape the
// plugin's reach, or tell of the interpreter in place of the plugin.
func withheld(path, name string) bool {
	switch path {
	case "runtime":
		return !slices.Contains([]string{"GC", "GOMAXPROCS", "Goexit", "Gosched", "KeepAlive", "NumCPU", "Version"}, name)
	case "os":
		return name == "StartProcess" || name == "FindProcess" || name == "Chdir"
	}
	return false
}

func main() {
	symbols, exports, err := generate()
	if err == nil {
		err = errors.Join(os.WriteFile("symbols.go", symbols, 0o644), os.WriteFile("exports.zip", exports, 0o644))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate() (symbols, exports []byte, err error) {
	config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes, Env: append(os.Environ(), "GOOS=linux", "GOARCH=amd64", "CGO_ENABLED=0")}
	loaded, err := packages.Load(config, strings.Fields(offered)...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		return nil, nil, errors.Join(err, errors.New("the packages cannot be loaded"))
	}
	slices.SortFunc(loaded, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })

	var archive bytes.Buffer
	files, w := zip.NewWriter(&archive), newWriter()
	for _, pkg := range loaded {
		file, err := files.Create(pkg.PkgPath + ".x")
		if err == nil {
			err = gcexportdata.Write(file, nil, pkg.Types) // with no positions, which would name this machine's folders
		}
		if err != nil {
			return nil, nil, err
		}
		w.addPackage(pkg.Types)
	}
	if err := files.Close(); err != nil {
		return nil, nil, err
	}
	symbols, err = w.source()
	return symbols, archive.Bytes(), err
}
