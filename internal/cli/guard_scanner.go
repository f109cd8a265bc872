package cli

import (
	"context"

	"github.com/seogi/seogi/internal/ocr"
	"github.com/seogi/seogi/internal/scan"
)

// scanner returns the guard as the settings have it.
func (a *app) scanner() (scan.Scanner, error) {
	settings, err := a.settings.Guard()
	if err != nil {
		return scan.Scanner{}, err
	}
	reviewer, _ := a.reviewer() // without one, a verdict says that it is the rules' alone
	scanner := scan.Scanner{OCR: ocr.Tesseract{Program: settings.Tesseract}, Reviewer: reviewer}
	if settings.OCR == "vision" {
		scanner.OCR, err = a.visionEngine()
	}
	return scanner, err
}

func (c *serveCommand) addGuard(context.Context) error {
	scanner, err := c.scanner()
	if err == nil {
		c.server.AddGuard(scanner)
	}
	return err
}
