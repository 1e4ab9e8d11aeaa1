package keys

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// secretName matches the likes of key, api_key, accessToken and X-Amz-Signature, and not hotkey or max_tokens.
	secretName = regexp.MustCompile(`(?i:(^|[^a-z])((api|access|secret)?key|auth|authorization|sig|cookie|credentials?)|token|secret|passw(or)?d|passphrase|signature)$|[a-z]Key$`)
	login      = regexp.MustCompile(`(://)[^\s/]*@|^[^\s/:]+:[^\s/]*@`)
	query      = regexp.MustCompile(`\?[^\s#?]*=[^\s#]*`)
)

// Named reports whether a setting or a parameter of that name would hold a secret.
func Named(name string) bool { return secretName.MatchString(name) }

// Strip takes the logins and the secret parameters out of the addresses in a text.
func Strip(text string) string {
	return query.ReplaceAllStringFunc(login.ReplaceAllString(text, "$1"), func(found string) string {
		kept := slices.DeleteFunc(strings.Split(found[1:], "&"), func(parameter string) bool {
			name, _, _ := strings.Cut(parameter, "=")
			return Named(name) || strings.HasSuffix(strings.ToLower(name), "key")
		})
		if len(kept) == 0 {
			return ""
		}
		return "?" + strings.Join(kept, "&")
	})
}
