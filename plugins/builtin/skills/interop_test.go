//go:build interop

package skills

import (
	"os"
	"testing"

	"tomo/plugins/builtin/internal/expect"
)

func TestRealSkillsLoad(t *testing.T) {
	f := newFixture(t)
	f.must(os.CopyFS(f.at("data/skills"), os.DirFS("../../../../shared/samples/skills")))
	if problems := f.problems(); problems != "" {
		t.Error(problems)
	}
	expect.Contains(t, f.listing(), "- brand-guidelines: Applies", "- internal-comms: A set of", "- theme-factory: Toolkit", "on-the-fly.")
	body := f.load(loadArgs{Name: "internal-comms"})
	expect.Contains(t, body, "## When to use this skill", "LICENSE.txt, examples/3p-updates.md")
	expect.Lacks(t, body, "license:")
	want, err := os.ReadFile(f.at("data/skills/internal-comms/examples/faq-answers.md"))
	f.must(err)
	expect.Contains(t, f.load(loadArgs{Name: "internal-comms", File: "examples/faq-answers.md"}), string(want))
}
