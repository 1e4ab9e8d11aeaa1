package app

import (
	"errors"
	"net/url"
	"strings"

	"tomo/app/keys"
)

// checkAddress keeps a password out of the settings file and out of messages.
func checkAddress(baseURL string) error {
	switch u, err := parseAddress(baseURL); {
	case err == nil && u.User != nil:
		return errors.New("the server's address holds a user name or password; give the secret as the key instead")
	case keys.Strip(baseURL) != baseURL:
		return errors.New(`the server's address holds a secret after its "?"; give the secret as the key instead`)
	}
	return nil
}

func parseAddress(baseURL string) (*url.URL, error) {
	if baseURL = strings.TrimSpace(baseURL); !strings.Contains(baseURL, "://") {
		baseURL = "//" + baseURL
	}
	return url.Parse(baseURL)
}

// origin is an address's scheme, host and port.
func origin(baseURL string) string {
	u, err := parseAddress(baseURL)
	if err != nil || u.Host == "" {
		return "address:" + baseURL
	}
	return strings.ToLower(strings.TrimPrefix(u.Scheme+"://"+u.Host, "://"))
}
