package config

import (
	"os"
	"strings"

	"github.com/seogi/seogi/internal/locale"
)

// SystemLanguage returns Korean for a user whose locale is Korean, and English
// for everyone else.
func SystemLanguage() locale.Language {
	if name := strings.ToLower(localeName()); name == "ko" || strings.HasPrefix(name, "ko_") ||
		strings.HasPrefix(name, "ko-") || strings.HasPrefix(name, "ko.") {
		return locale.Korean
	}
	return locale.English
}

func localeName() string {
	for _, variable := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if name := os.Getenv(variable); name != "" {
			return name
		}
	}
	return displayLanguage()
}
