//go:build !windows

package config

// displayLanguage is empty: outside Windows the variables say all there is.
func displayLanguage() string { return "" }
