package hwp

import (
	"fmt"
	"strconv"
	"strings"
)

// A Place is somewhere that holds text: a [*Cell], or a [*Paragraph].
type Place interface {
	// Address returns "t2:B3" for the cell whose top left corner is column B,
	// row 3 of table 2, or "p7" for the eighth paragraph outside cells.
	Address() string
	// Text returns the text, with "\n" between paragraphs.
	Text() string
	// Paragraphs returns the paragraphs. A paragraph returns itself.
	Paragraphs() []*Paragraph
}

// Place returns the cell or paragraph at an address. A position that a merged
// cell covers gives that cell.
func (d *Document) Place(address string) (Place, error) {
	if digits, ok := strings.CutPrefix(address, "p"); ok {
		if n, ok := parseNumber(digits); ok {
			if n >= len(d.paragraphs) {
				return nil, fmt.Errorf("no place %s: the document has %d paragraphs", address, len(d.paragraphs))
			}
			return d.paragraphs[n], nil
		}
	}
	table, row, col, ok := parseCellAddress(address)
	if !ok {
		return nil, fmt.Errorf("%q is not an address such as t2:B3 or p7", address)
	}
	if table >= len(d.tables) {
		return nil, fmt.Errorf("no place %s: the document has %d tables", address, len(d.tables))
	}
	t := d.tables[table]
	if cell := t.At(row, col); cell != nil {
		return cell, nil
	}
	return nil, fmt.Errorf("no place %s: the table has %d rows and %d columns", address, t.Rows(), t.Cols())
}

func parseNumber(digits string) (int, bool) {
	n, err := strconv.ParseUint(digits, 10, 31)
	return int(n), err == nil
}

func parseCellAddress(address string) (table, row, col int, ok bool) {
	const maxLetters = 4
	address, isCell := strings.CutPrefix(address, "t")
	number, position, _ := strings.Cut(strings.ToUpper(address), ":")
	digits := strings.TrimLeft(position, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	letters := position[:len(position)-len(digits)]
	table, hasTable := parseNumber(number)
	row, hasRow := parseNumber(digits)
	if !isCell || !hasTable || !hasRow || letters == "" || len(letters) > maxLetters {
		return 0, 0, 0, false
	}
	for _, letter := range letters {
		col = col*26 + int(letter-'A') + 1
	}
	return table, row - 1, col - 1, true
}

func cellAddress(table, row, col int) string {
	letters := ""
	for n := col + 1; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return "t" + strconv.Itoa(table) + ":" + letters + strconv.Itoa(row+1)
}
