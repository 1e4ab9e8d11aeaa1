package browser

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"tomo/plugins/builtin/internal/environ"
	"tomo/plugins/builtin/internal/realpath"
)

// findProgram returns the browser that the user has named, or else the first that is installed.
func findProgram(named string) (string, error) {
	if named = strings.Trim(named, " \t\""); named != "" {
		path := realpath.Expand(named)
		if bundle, ok := strings.CutSuffix(filepath.Base(path), ".app"); ok {
			path = filepath.Join(path, "Contents", "MacOS", bundle)
		}
		found, err := exec.LookPath(path)
		if err != nil {
			return "", fmt.Errorf("the browser %s is missing or cannot be run; the user can name another in %s", named, settingsPlace)
		}
		return found, nil
	}
	home, _ := os.UserHomeDir()
	for _, place := range usualPlaces(home) {
		if found, err := exec.LookPath(place); err == nil {
			return found, nil
		}
	}
	return "", fmt.Errorf("no Chromium, Chrome, Edge or Brave was found; the user can install one, or give its path in %s", settingsPlace)
}

func usualPlaces(home string) (places []string) {
	switch runtime.GOOS {
	case "darwin":
		for _, name := range []string{"Chromium", "Google Chrome", "Microsoft Edge", "Brave Browser"} {
			inside := filepath.Join("/Applications", name+".app", "Contents", "MacOS", name)
			places = append(places, inside, filepath.Join(home, inside))
		}
	case "windows":
		for _, name := range []string{
			`Chromium\Application\chrome.exe`, `Google\Chrome\Application\chrome.exe`,
			`Microsoft\Edge\Application\msedge.exe`, `BraveSoftware\Brave-Browser\Application\brave.exe`,
		} {
			for _, variable := range []string{"LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"} {
				if root := os.Getenv(variable); root != "" {
					places = append(places, filepath.Join(root, name))
				}
			}
		}
	default:
		// Ubuntu's chromium-browser is a snap, which cannot reach the profile, so it comes last.
		places = strings.Fields("chromium google-chrome google-chrome-stable microsoft-edge microsoft-edge-stable brave-browser brave chromium-browser")
	}
	return places
}

// nowhere stands in for the services that a browser calls whatever it is told.
const nowhere = "http://" + nowhereHost

func flags(profile, proxy string, headless bool, userID int) []string {
	list := []string{
		"--user-data-dir=" + profile, "--remote-debugging-pipe", "--no-startup-window",
		"--no-first-run", "--no-default-browser-check", "--disable-search-engine-choice-screen", "--noerrdialogs",
		"--deny-permission-prompts", "--mute-audio", "--disable-auto-reload",
		"--password-store=basic", "--use-mock-keychain", // the system's keyring would ask for a password

		// Everything goes through the proxy, loopback too, and only the proxy looks names up.
		"--proxy-server=http://" + proxy, "--proxy-bypass-list=<-loopback>", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--disable-quic", "--webrtc-ip-handling-policy=disable_non_proxied_udp",

		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-breakpad",
		"--disable-extensions", "--disable-default-apps", "--disable-component-extensions-with-background-pages",
		"--disable-domain-reliability", "--disable-field-trial-config", "--no-pings",
		"--gaia-url=" + nowhere, "--gcm-checkin-url=" + nowhere, "--component-updater=url-source=" + nowhere,
		"--disable-features=Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,NetworkTimeServiceQuerying," +
			"HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,BackForwardCache",

		// Each task's tab works as if it were in front.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
	}
	if headless {
		list = append(list, "--headless=new", "--window-size=1280,900")
	} else {
		list = append(list, "--window-position=0,0", "--window-size=900,760") // clear of Tomo's questions on a small screen
	}
	if userID == 0 {
		list = append(list, "--no-sandbox") // Chromium does not start as root with one
	}
	return list
}

// inherited names all the variables of Tomo's that the browser sees. The rest may hold keys.
const inherited = "PATH HOME USER LOGNAME TMPDIR TZ LANG LANGUAGE LC_ALL LC_CTYPE LC_MESSAGES " +
	"DISPLAY XAUTHORITY WAYLAND_DISPLAY XDG_RUNTIME_DIR XDG_SESSION_TYPE XDG_DATA_DIRS DBUS_SESSION_BUS_ADDRESS GTK_IM_MODULE XMODIFIERS " +
	"SYSTEMROOT SYSTEMDRIVE WINDIR TEMP TMP USERNAME USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86)"

func environment(profile string) []string {
	// Crash dumps would otherwise go among those of the user's own profile.
	return append(environ.Only(inherited), "BREAKPAD_DUMP_LOCATION="+filepath.Join(profile, "Crashes"))
}
