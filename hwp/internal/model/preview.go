package model

import (
	"strings"
	"unicode/utf16"
)

// maxPreview is the most UTF-16 units that Hancom keeps of a preview.
const maxPreview = 1023

// Preview returns the start of the text as Hancom stores it for file browsers
// and search: a line for each paragraph and table row, each cell as <text>.
func (d *Document) Preview() string {
	w := previewer{room: maxPreview}
	for _, s := range d.Sections {
		for _, p := range s.Body.Paragraphs {
			if w.room <= 0 {
				return w.text.String()
			}
			w.paragraph(p)
		}
	}
	return w.text.String()
}

type previewer struct {
	text strings.Builder
	room int
}

func (w *previewer) write(text string) {
	for _, r := range text {
		if w.room -= utf16.RuneLen(r); w.room < 0 {
			return
		}
		w.text.WriteRune(r)
	}
}

func (w *previewer) paragraph(p *Paragraph) {
	w.write(strings.ReplaceAll(p.Text(), "\n", "\r\n"))
	for c := range p.Controls() {
		if c.Table == nil {
			continue
		}
		cells := c.Table.Cells
		for i := 0; i < len(cells) && w.room > 0; i++ {
			w.write("<" + strings.ReplaceAll(cells[i].List.Text(), "\n", " ") + ">")
			if i+1 == len(cells) || cells[i+1].Row != cells[i].Row {
				w.write("\r\n")
			}
		}
	}
	w.write("\r\n")
}
