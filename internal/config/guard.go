package config

import (
	"cmp"
	"os"
)

// Guard holds the settings of the personal-data guard.
type Guard struct {
	// OCR is the engine that reads images: "tesseract" or "vision".
	OCR string `yaml:"ocr"`
	// Tesseract is the program's path, where it is not on the PATH.
	Tesseract string `yaml:"tesseract"`
}

// Guard returns the guard section, under SEOGI_OCR and SEOGI_TESSERACT.
func (s Settings) Guard() (Guard, error) {
	var g Guard
	if err := s.section("guard", &g); err != nil {
		return g, err
	}
	g.Tesseract = cmp.Or(os.Getenv("SEOGI_TESSERACT"), g.Tesseract)
	source := s.sourceOf("guard") + ".ocr"
	if engine := os.Getenv("SEOGI_OCR"); engine != "" {
		g.OCR, source = engine, "SEOGI_OCR"
	}
	if g.OCR != "" && g.OCR != "tesseract" && g.OCR != "vision" {
		return g, &Error{source, "must be tesseract or vision", "tesseract 또는 vision이어야 합니다"}
	}
	return g, nil
}
