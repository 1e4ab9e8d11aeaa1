package pluginapi

// Config holds settings as JSON would. Its getters return the zero value for a
// key that is missing or of another type.
type Config map[string]any

// Text returns the string under key.
func (c Config) Text(key string) string {
	s, _ := c[key].(string)
	return s
}

// Bool returns the boolean under key.
func (c Config) Bool(key string) bool {
	b, _ := c[key].(bool)
	return b
}

// Float returns the number under key.
func (c Config) Float(key string) float64 {
	switch n := c[key].(type) {
	case float64:
		return n
	case int:
		return float64(n)
	}
	return 0
}

// Int returns the number under key, without its fraction.
func (c Config) Int(key string) int { return int(c.Float(key)) }
