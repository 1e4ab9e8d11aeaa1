package pluginapi

import (
	"fmt"
	"strconv"
	"strings"
)

// Config holds settings as JSON would. People quote numbers and leave text bare,
// so its getters convert where they can, and otherwise return the zero value.
type Config map[string]any

// Text returns the string under key.
func (c Config) Text(key string) string {
	switch v := c[key].(type) {
	case string, bool, int:
		return fmt.Sprint(v)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return ""
}

// Bool returns the boolean under key.
func (c Config) Bool(key string) bool {
	switch strings.ToLower(strings.TrimSpace(c.Text(key))) {
	case "true", "yes", "on":
		return true
	}
	return false
}

// Float returns the number under key.
func (c Config) Float(key string) float64 {
	f, _ := strconv.ParseFloat(strings.TrimSpace(c.Text(key)), 64)
	return f
}

// Int returns the number under key, without its fraction.
func (c Config) Int(key string) int { return int(c.Float(key)) }
