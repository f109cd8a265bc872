package source

import (
	"maps"
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/lazy"
)

var (
	separatorLine = lazy.Regexp(`^"?sep=([,;|\t])"?[,;]*\n`)
	// Exports keep a spreadsheet from reading text as a number or a formula in two ways.
	guardedText = lazy.Regexp(`(?s)^="([^"]*)"$|^'([=+@-].*|0\d+)$`)
	// Excel saves a long number as it shows it.
	roundedNumber = lazy.Regexp(`^\d[.,]\d{1,5}E\+(1\d|2\d)$`)
	errorValue    = lazy.Regexp(`^#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|#{4,})$`)
)

// parseCSV reads values separated by commas, tabs, semicolons or bars.
func parseCSV(text string) (*sheet, error) {
	separator, _ := findSeparator(text)
	if match := separatorLine().FindStringSubmatch(text); match != nil {
		separator, text = match[1][0], text[len(match[0]):]
	}
	s := &sheet{delimited: true}
	scanner := csvScanner{text, separator}
	for number := 1; scanner.rest != ""; number++ {
		cells, ok := scanner.row()
		switch {
		case number > maxRows || len(cells) > maxColumns:
			return nil, &Error{Line: number, problem: sheetTooLarge}
		case !ok:
			return nil, s.errorAt(position{number, len(cells)}, openQuote)
		}
		for column, cell := range cells {
			if cell == "" {
				continue
			}
			cell = tidy(cell)
			switch {
			case roundedNumber().MatchString(cell):
				s.markFault(position{number, column}, lostDigits)
			case errorValue().MatchString(cell):
				s.markFault(position{number, column}, formulaError)
			case guardedText().MatchString(cell):
				cell = guardedText().ReplaceAllString(cell, "$1$2")
			}
			cells[column] = cell
		}
		if separator != '|' || !isMarkdownRule(cells) {
			s.add(number, cells)
		}
	}
	return s, nil
}

// isMarkdownRule reports whether a row is the |---|:-:| under the header of a pasted table.
func isMarkdownRule(cells []string) bool { return strings.Trim(strings.Join(cells, ""), "-:") == "" }

// findSeparator returns the separator that splits the first rows most evenly,
// and whether it splits most of them alike.
func findSeparator(text string) (separator byte, even bool) {
	separator = ','
	best := 0
	for _, candidate := range []byte("\t;|,") { // the rarest in values wins a tie
		scanner := csvScanner{text, candidate}
		rowsByWidth, rows, split := map[int]int{}, 0, 0
		for rows < sampleSize && scanner.rest != "" {
			cells, ok := scanner.row()
			if !ok {
				break
			}
			if len(cells) > 1 {
				rowsByWidth[len(cells)]++
				split++
			}
			if firstFilled(cells) >= 0 {
				rows++
			}
		}
		if split == 0 {
			continue
		}
		if alike := slices.Max(slices.Collect(maps.Values(rowsByWidth))); alike+split > best {
			separator, best, even = candidate, alike+split, alike > 1 && 2*alike >= rows
		}
	}
	return separator, even
}

// A csvScanner stands in for encoding/csv, which either refuses a quote inside a
// value (27" 모니터) or lets an unclosed one swallow the rest of the file.
type csvScanner struct {
	rest      string
	separator byte
}

// row reports false at a quote that is not closed, and past the last column.
func (s *csvScanner) row() (cells []string, ok bool) {
	for {
		cell, ok := s.cell()
		if !ok || len(cells) > maxColumns {
			return cells, false
		}
		cells = append(cells, cell)
		if s.rest == "" {
			return cells, true
		}
		end := s.rest[0]
		if s.rest = s.rest[1:]; end == '\n' {
			return cells, true
		}
	}
}

// cell reads up to the next separator or line end.
func (s *csvScanner) cell() (string, bool) {
	if body, quoted := strings.CutPrefix(strings.TrimLeft(s.rest, " "), `"`); quoted {
		end := closingQuote(body)
		if end < 0 {
			return "", false
		}
		if after := strings.TrimLeft(body[end+1:], " "); s.cellEnd(after) == 0 {
			s.rest = after
			return strings.ReplaceAll(body[:end], `""`, `"`), true
		}
		if end > s.cellEnd(body) {
			return "", false
		}
		// The quotes are part of the text, as in "가나" 사업단.
	}
	end := s.cellEnd(s.rest)
	cell := s.rest[:end]
	s.rest = s.rest[end:]
	return cell, true
}

func (s *csvScanner) cellEnd(text string) int {
	for i := range len(text) {
		if text[i] == s.separator || text[i] == '\n' {
			return i
		}
	}
	return len(text)
}

// closingQuote returns the index of the first quote that is not doubled, or -1.
func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if strings.HasPrefix(text[i:], `""`) {
			i++
		} else if text[i] == '"' {
			return i
		}
	}
	return -1
}
