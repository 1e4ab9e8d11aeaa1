package macro

import (
	"cmp"
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// value returns what a macro stands for. Its argument still has the colons that led to it.
func (s *Scope) value(name string, argument piece) (value piece, known bool) {
	plain := strings.TrimSpace(strings.TrimLeft(argument.text, ":"))
	if text, ok := s.varying(name, argument.text, plain); ok {
		return piece{text, true}, true
	}
	switch value.varies = argument.varies; name {
	case "char", "bot", "charifnotgroup", "group":
		value.text = s.Char
	case "user":
		value.text = s.User
	case "newline":
		value.text = "\n"
	case "pick":
		options := choices(argument.text)
		value.text = options[crc32.ChecksumIEEE([]byte(s.Char+argument.text))%uint32(len(options))]
	case "reverse":
		runes := []rune(plain)
		slices.Reverse(runes)
		value.text = string(runes)
	case "setvar", "setglobalvar":
		if s.variables == nil {
			s.variables = map[string]piece{}
		}
		key, text, _ := strings.Cut(plain, "::")
		s.variables[strings.TrimSpace(key)] = piece{text, argument.varies}
		return piece{}, true
	case "getvar", "getglobalvar":
		return join([]piece{value, s.variables[plain]}), true
	case "comment", "hidden_key", "banned", "noop", "persona", "original":
		return piece{}, true
	default:
		return value, false
	}
	return value, true
}

// varying evaluates the macros that depend on the moment.
func (s *Scope) varying(name, argument, plain string) (text string, ok bool) {
	switch name {
	case "random":
		options := choices(argument)
		return options[s.Chance.IntN(len(options))], true
	case "roll":
		return s.roll(plain), true
	case "time":
		return s.Now.Format("3:04 PM"), true
	case "date":
		return s.Now.Format("January 2, 2006"), true
	case "weekday":
		return s.Now.Format("Monday"), true
	case "isotime":
		return s.Now.Format("15:04"), true
	case "isodate":
		return s.Now.Format(time.DateOnly), true
	case "idle_duration", "idleduration":
		if s.Idle < time.Second {
			return "just now", true
		}
		return strings.TrimSpace(humanize.RelTime(s.Now.Add(-s.Idle), s.Now, "", "")), true
	case "lastusermessage", "lastmessage", "input":
		return s.LastUser, true
	case "lastcharmessage":
		return s.LastChar, true
	}
	return "", false
}

// choices splits "::a::b" or ":a,b", in which "\," is a comma. There is always one.
func choices(argument string) []string {
	if list, ok := strings.CutPrefix(argument, "::"); ok && strings.Contains(list, "::") {
		return strings.Split(list, "::")
	}
	const comma = "\x00"
	options := strings.Split(strings.ReplaceAll(strings.TrimLeft(argument, ":"), `\,`, comma), ",")
	for i, option := range options {
		options[i] = strings.ReplaceAll(strings.TrimSpace(option), comma, ",")
	}
	return options
}

var dice = regexp.MustCompile(`^(?:(\d{0,3})[dD])?([1-9]\d{0,5})([+-]\d{1,6})?$`)

// roll throws dice such as 6, d6 or 2d6+3. It gives "" for anything else.
func (s *Scope) roll(formula string) string {
	parts := dice.FindStringSubmatch(strings.ReplaceAll(formula, " ", ""))
	if parts == nil {
		return ""
	}
	count, _ := strconv.Atoi(cmp.Or(parts[1], "1"))
	sides, _ := strconv.Atoi(parts[2])
	sum, _ := strconv.Atoi(parts[3]) // 0 if there is none
	for range count {
		sum += 1 + s.Chance.IntN(sides)
	}
	return strconv.Itoa(sum)
}
