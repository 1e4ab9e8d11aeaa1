package mcp

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	shortestSecret = 4 // hiding "1" or "on" would leave nothing to read
	shortestToken  = 8 // of a word within a value
)

// secrets returns a replacer that hides c's secrets, and the others given, in what a
// server or a library says.
func (c config) secrets(others []string) *strings.Replacer {
	values := slices.Concat(others, slices.Collect(maps.Values(c.Env)), slices.Collect(maps.Values(c.Headers)), secretArguments(c.Args))
	words := strings.Fields(strings.Join(values, " ")) // the token of "Bearer TOKEN"
	for _, address := range append([]string{c.URL}, c.Args...) {
		if option, value, ok := strings.Cut(address, "="); ok && !strings.Contains(option, "://") {
			address = value
		}
		if u, err := url.Parse(address); err == nil && u.Host != "" {
			password, _ := u.User.Password()
			values = append(values, password, u.RawQuery)
			words = slices.Concat(words, strings.Split(u.Path, "/"), []string{u.User.Username()})
			for _, given := range u.Query() {
				words = append(words, given...)
			}
		}
	}
	values = append(values, slices.DeleteFunc(words, func(word string) bool { return len(word) < shortestToken })...)
	slices.SortFunc(values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })

	var pairs []string
	for _, value := range values {
		if len(value) >= shortestSecret {
			quoted := strconv.Quote(value)
			pairs = append(pairs, value, "[hidden]", quoted[1:len(quoted)-1], "[hidden]", url.QueryEscape(value), "[hidden]")
		}
	}
	return strings.NewReplacer(pairs...)
}

// secretArguments picks those that are named as a secret, or look like one. The rest, such as
// a package or a path, are what an error is about.
func secretArguments(args []string) (secrets []string) {
	named := regexp.MustCompile(`(?i)^[\w.-]*(key|token|secret|passw|credential|auth|bearer|header)[\w.-]*$`)
	token := regexp.MustCompile(`^\w[\w-]{19,}$`)
	previous := ""
	for _, arg := range args {
		name, value, assigns := strings.Cut(arg, "=")
		switch {
		case strings.HasPrefix(previous, "-") && named.MatchString(previous) && !strings.HasPrefix(arg, "-"):
			secrets = append(secrets, arg)
			if _, value, isHeader := strings.Cut(arg, ":"); isHeader {
				secrets = append(secrets, strings.TrimSpace(value))
			}
		case assigns && (named.MatchString(name) || token.MatchString(value)):
			secrets = append(secrets, value)
		case token.MatchString(arg) && strings.ContainsAny(arg, "0123456789"):
			secrets = append(secrets, arg)
		}
		previous = arg
	}
	return secrets
}
