package environ

import (
	"slices"
	"testing"
)

func TestOnlyNamedVariablesAreHandedDown(t *testing.T) {
	for _, name := range []string{"PLAIN", "PLAIN_KEY", "FAMILY_ONE", "OTHER_FAMILY_TWO"} {
		t.Setenv(name, "1")
	}
	if got := Only("PLAIN FAMILY_*"); !slices.Equal(got, []string{"PLAIN=1", "FAMILY_ONE=1"}) {
		t.Errorf("got %q", got)
	}
}
