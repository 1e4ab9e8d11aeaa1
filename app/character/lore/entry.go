package lore

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tomo/app/character/loose"
)

// A logic is how an entry's secondary keys narrow it, numbered as SillyTavern does.
type logic int

const (
	needsAny logic = iota
	needsNotAll
	needsNone
	needsAll
)

type entry struct {
	content string

	keys, secondary, excluded []key
	logic                     logic
	depth                     int // how many messages are scanned
	constant                  bool
	after, every              int // counts of messages, and of the character's replies
	sticky, cooldown          int // messages for which it stays, its keys being sought that much further back, and then rests
	chance                    int // in percent
	group                     string

	recalls, recalled bool // whether its content may call up others, and theirs it
	onlyRecalled      bool

	priority, order int
	late            bool // it follows those that go before the character
	near            bool // it was written for a place among the messages
	stands          bool // it is in the system message
}

var hiddenKey = regexp.MustCompile(`(?i)\{\{hidden_key:([^{}]*)\}\}`)

// tells returns what may call up other entries: the expanded content, and keys that are never sent.
func (e *entry) tells(expanded string) string {
	if !e.recalls {
		return ""
	}
	return expanded + strings.Join(hiddenKey.FindAllString(e.content, -1), "") + "\n"
}

// parseEntry reports false for an entry that can never be sent.
func parseEntry(o, book loose.Object, expand func(string) string) (e entry, usable bool) {
	extra := o.Object("extensions")
	keys := func(texts []string) (parsed []key) {
		exact := extra.Bool(o.Bool(false, "case_sensitive"), "case_sensitive")
		for _, text := range texts {
			if k, ok := parseKey(expand(text), exact, extra.Bool(true, "match_whole_words")); ok {
				parsed = append(parsed, k)
			}
		}
		return parsed
	}
	content, decorators := cutDecorators(o.Text("content"))
	number := func(decorator string, otherwise int) int {
		if n, err := strconv.ParseInt(decorators[decorator], 10, 32); err == nil {
			return int(n)
		}
		return otherwise
	}
	_, always := decorators["activate"]
	_, never := decorators["dont_activate"]
	order := o.Int(100, "insertion_order")
	e = entry{
		content: content, constant: always || o.Bool(false, "constant"),
		keys: keys(keyList(o, "keys")), excluded: keys(strings.Split(decorators["exclude_keys"], ",")),
		depth:  number("scan_depth", extra.Int(book.Int(defaultDepth, "scan_depth"), "scan_depth")),
		sticky: max(0, extra.Int(0, "sticky")), cooldown: extra.Int(0, "cooldown"),
		after: max(extra.Int(0, "delay"), 2*number("activate_only_after", 0)), every: number("activate_only_every", 0),
		chance: 100, group: extra.Text("group"),
		recalls:  book.Bool(true, "recursive_scanning") && !extra.Bool(false, "prevent_recursion"),
		recalled: !extra.Bool(false, "exclude_recursion"), onlyRecalled: extra.Bool(false, "delay_until_recursion"),
		priority: o.Int(order, "priority"), order: order, late: o.Text("position") == "after_char",
		near: slices.Contains([]int{2, 3, 4}, extra.Int(0, "position")) || decorators["depth"] != "",
	}
	if additional := decorators["additional_keys"]; additional != "" {
		e.secondary = keys(strings.Split(additional, ","))
	} else if o.Bool(false, "selective") {
		e.secondary, e.logic = keys(keyList(o, "secondary_keys")), logic(extra.Int(0, "selectiveLogic"))
	}
	if extra.Bool(true, "useProbability") {
		e.chance = extra.Int(100, "probability")
	}
	return e, o.Bool(true, "enabled") && (always || !never) && content != "" && (e.constant || len(e.keys) > 0)
}

// keyList takes a lone text for a list with commas, unless it is a pattern.
func keyList(o loose.Object, field string) []string {
	if text, lone := o.Get(field).(string); lone && !strings.HasPrefix(text, "/") {
		return strings.Split(text, ",")
	}
	return o.Texts(field)
}

// cutDecorators takes the "@@name value" lines out of a content. A line with "@@@" stands
// in for the one before it, and serves as well here, where the unknown are ignored.
func cutDecorators(content string) (rest string, decorators map[string]string) {
	if !strings.Contains(content, "@@") {
		return content, nil
	}
	decorators = map[string]string{}
	var kept strings.Builder
	for line := range strings.Lines(content) {
		if !strings.HasPrefix(line, "@@") {
			kept.WriteString(line)
			continue
		}
		name, value, _ := strings.Cut(strings.TrimSpace(strings.TrimLeft(line, "@")), " ")
		if _, seen := decorators[name]; !seen {
			decorators[name] = strings.TrimSpace(value)
		}
	}
	return strings.TrimSpace(kept.String()), decorators
}

// due reports whether the entry may be sent in a conversation of so many messages.
func (e *entry) due(messages int) bool {
	return messages >= e.after && (e.every <= 1 || messages/2%e.every == 0)
}

// matches reports whether the entry's keys are in the texts. Only in fresh is a first key
// sought, the rest having been tried before.
func (e *entry) matches(fresh passage, rest ...passage) bool {
	count := func(keys []key) (found int) {
		for _, k := range keys {
			if k.in(fresh) || k.in(rest...) {
				found++
			}
		}
		return found
	}
	primary := false
	for _, k := range e.keys {
		primary = primary || k.in(fresh) || len(e.secondary) > 0 && k.in(rest...)
	}
	if !primary || count(e.excluded) > 0 {
		return false
	}
	switch found, all := count(e.secondary), len(e.secondary); {
	case all == 0:
		return true
	case e.logic == needsNotAll:
		return found < all
	case e.logic == needsNone:
		return found == 0
	case e.logic == needsAll:
		return found == all
	default:
		return found > 0
	}
}
