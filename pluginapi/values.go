package pluginapi

import (
	"fmt"
	"strconv"
	"strings"
)

// Values are settings or a payload, in the types that JSON decodes to: every
// number is a float64. People quote numbers and leave text bare,
// so the getters convert where they can, and otherwise return the zero value.
type Values map[string]any

// Text returns the string under key.
func (vs Values) Text(key string) string {
	switch v := vs[key].(type) {
	case string, bool, int:
		return fmt.Sprint(v)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return ""
}

// Bool returns the boolean under key.
func (vs Values) Bool(key string) bool {
	switch strings.ToLower(strings.TrimSpace(vs.Text(key))) {
	case "true", "yes", "on":
		return true
	}
	return false
}

// Float returns the number under key.
func (vs Values) Float(key string) float64 {
	f, _ := strconv.ParseFloat(strings.TrimSpace(vs.Text(key)), 64)
	return f
}

// Int returns the number under key, without its fraction.
func (vs Values) Int(key string) int { return int(vs.Float(key)) }
