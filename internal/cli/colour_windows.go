package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableColour turns on ANSI sequences, which a Windows console otherwise prints as text.
func enableColour(f *os.File) bool {
	console := windows.Handle(f.Fd())
	var mode uint32
	if err := windows.GetConsoleMode(console, &mode); err != nil {
		return false
	}
	return windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
