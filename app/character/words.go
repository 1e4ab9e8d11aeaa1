package character

import (
	"cmp"
	"hash/fnv"
	"math/rand/v2"
	"strings"
	"time"

	"tomo/app/character/macro"
)

// DefaultUser is what macros call a user who has given no name.
const DefaultUser = "User"

// Description joins the persona, the personality and the scenario.
func (c Character) Description() string {
	text := strings.TrimSpace(c.Persona)
	if c.Personality != "" {
		text += "\n\n{{char}}'s personality: " + strings.TrimSpace(c.Personality)
	}
	if c.Scenario != "" {
		text += "\n\nScenario: " + strings.TrimSpace(c.Scenario)
	}
	return text
}

// Greetings lists the greeting and its alternates.
func (c Character) Greetings() []string { return append([]string{c.Greeting}, c.Alternates...) }

// Greet returns the words that open a conversation. Chance falls the same way each time,
// so that the user and the model are told the same.
func (c Character) Greet(user string, now time.Time) string {
	greetings, scope := c.Greetings(), c.Scope(user, 0)
	scope.Now = now
	return scope.Expand(cmp.Or(greetings[c.Opening], cmp.Or(greetings...)))
}

// Scope returns what the character's macros stand for. Chance follows from the seed.
func (c Character) Scope(user string, seed uint64) *macro.Scope {
	name := fnv.New64a()
	_, _ = name.Write([]byte(c.Name)) // a hash takes anything
	return &macro.Scope{
		Char: cmp.Or(c.Nickname, c.Name), User: cmp.Or(user, DefaultUser),
		Texts:  map[string]string{"description": c.Persona, "personality": c.Personality, "scenario": c.Scenario, "mesexamples": c.Examples},
		Chance: rand.New(rand.NewPCG(name.Sum64(), seed)),
	}
}
