// Command bench prints Tomo's speed beside a floor that is measured in the same
// run. Arguments pick the groups to run. It needs Linux.
package main

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
	"text/tabwriter"
	"time"
)

// A row is one piece of work, done by Tomo and by its floor.
type row struct {
	work, unit  string
	tomo, floor float64
	floorIs     string
	goal        string
}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(names []string) error {
	groups := map[string]func(*lab) ([]row, error){
		"start":      (*lab).start,
		"idle":       (*lab).idle,
		"animating":  (*lab).animating,
		"speech":     (*lab).speech,
		"chatwindow": (*lab).chatWindow,
		"attach":     (*lab).attach,
		"lore":       (*lab).lore,
		"reply":      (*lab).reply,
		"terminal":   (*lab).terminal,
		"plugins":    (*lab).plugins,
		"events":     (*lab).events,
		"reload":     (*lab).reload,
		"handler":    (*lab).handler,
		"view":       (*lab).view,
	}
	if len(names) == 0 {
		names = slices.Sorted(maps.Keys(groups))
	}
	l, err := newLab()
	if err != nil {
		return err
	}
	defer l.close()

	var all []row
	var faults []error
	for _, name := range names {
		if groups[name] == nil {
			return fmt.Errorf("there is no group %q among %v", name, slices.Sorted(maps.Keys(groups)))
		}
		rows, err := groups[name](l)
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", name, err))
		} else {
			all = append(all, rows...)
		}
	}
	return errors.Join(append(faults, printRows(all))...)
}

func printRows(rows []row) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "WORK\tTOMO\tFLOOR\tRATIO\tGOAL\tTHE FLOOR IS")
	for _, r := range rows {
		_, _ = fmt.Fprintf(table, "%s\t%.1f %s\t%.1f %[3]s\t%.2[5]fx\t%s\t%s\n", r.work, r.tomo, r.unit, r.floor, r.tomo/r.floor, r.goal, r.floorIs)
	}
	return table.Flush()
}

// medians runs the measures in turn, so that a busy spell slows all alike, and
// returns each one's median in milliseconds.
func medians(rounds int, measures ...func() (time.Duration, error)) ([]float64, error) {
	samples := make([][]time.Duration, len(measures))
	for range rounds {
		for i, measure := range measures {
			took, err := measure()
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], took)
		}
	}
	result := make([]float64, len(measures))
	for i := range samples {
		slices.Sort(samples[i])
		result[i] = samples[i][rounds/2].Seconds() * 1000
	}
	return result, nil
}

// median is medians for one measure.
func median(rounds int, measure func() (time.Duration, error)) (float64, error) {
	ms, err := medians(rounds, measure)
	if err != nil {
		return 0, err
	}
	return ms[0], nil
}
