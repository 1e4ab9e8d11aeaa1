package manners

import "testing"

func TestQuietHoursIncludeTheirStartAndMayCrossMidnight(t *testing.T) {
	for span, want := range map[[2]int]string{
		{22, 8}:  "zzzzzzzz..............zz",
		{13, 15}: ".............zz.........",
		{23, 0}:  ".......................z",
		{9, 9}:   "........................",
	} {
		for hour, mark := range want {
			if quiet(hour, span[0], span[1]) != (mark == 'z') {
				t.Errorf("%v is wrong at %d o'clock", span, hour)
			}
		}
	}
}
