package sovits

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/realpath"
)

// A rotation counts how often each tone has been used, so that its clips take turns.
type rotation map[string]int

// next picks a clip of the tone, or else a neutral one, or else one of the first's tone.
func (r rotation) next(clips []pluginapi.VoiceClip, tone string) pluginapi.VoiceClip {
	for _, tone = range []string{tone, pluginapi.ExpressionNeutral, clips[0].Tone} {
		if slices.ContainsFunc(clips, func(c pluginapi.VoiceClip) bool { return c.Tone == tone }) {
			break
		}
	}
	clips = slices.DeleteFunc(slices.Clone(clips), func(c pluginapi.VoiceClip) bool { return c.Tone != tone })
	r[tone]++
	return clips[(r[tone]-1)%len(clips)]
}

// locate returns the absolute path of a file in the character's folder. The server opens
// whatever it is told to, so no name or link may lead outside.
func locate(profile pluginapi.VoiceProfile, name string) (string, error) {
	missing := fmt.Errorf("there is no file %q in the character's folder", name)
	local := filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if profile.Dir == "" || !filepath.IsLocal(local) {
		return "", missing
	}
	dir, err := realpath.Resolve(profile.Dir)
	if err != nil {
		return "", err
	}
	file, err := realpath.Resolve(filepath.Join(dir, local))
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || !realpath.Within(dir, file) {
		return "", missing
	}
	return file, nil
}
