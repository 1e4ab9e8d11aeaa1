// Tomo is a desktop companion: a character who talks, remembers and uses tools.
package main

import (
	"context"
	"embed"
	"io/fs"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/BurntSushi/toml"

	"tomo/app"
	"tomo/plugins/builtin"
	"tomo/ui/cli"
)

//go:embed FyneApp.toml
var metadata string

// The examples are named one by one, because plugins/ is also a drop folder.
//
//go:embed plugins/blob
//go:embed plugins/greeter
//go:embed plugins/mood
//go:embed plugins/pomodoro
//go:embed plugins/quickreplies
//go:embed plugins/usage
var examples embed.FS

//go:embed pluginapi
var api embed.FS

func main() {
	program, err := describe()
	if err != nil {
		log.Fatal(err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	code := cli.Run(ctx, cli.Process{
		Program: program,
		Desktop: desktopFrontEnd(),
		Args:    os.Args[1:],
		Getenv:  os.Getenv,
		Stdin:   os.Stdin,
		Stdout:  os.Stdout,
		Stderr:  os.Stderr,
	})
	stop()
	os.Exit(code)
}

func describe() (app.Program, error) {
	var file struct{ Details struct{ ID, Version string } }
	if err := toml.Unmarshal([]byte(metadata), &file); err != nil {
		return app.Program{}, err
	}
	folders, err := fs.Sub(examples, "plugins")
	return app.Program{
		ID:       file.Details.ID,
		Version:  file.Details.Version,
		Builtins: []fs.FS{builtin.Folders()},
		Entries:  builtin.Entries(),
		Examples: folders,
		API:      api,
	}, err
}
