package export

import (
	"bytes"
	"encoding/csv"
	"errors"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

// ErrTooLarge means that a value is longer, or the keys more, than XLSX allows.
var ErrTooLarge = errors.New("the data does not fit an XLSX sheet")

// A Row is the record that was extracted from one file.
type Row struct {
	File   string
	Record form.Record
}

// grid lays rows out under a header: the file, and then every key in the order
// of first appearance.
func grid(rows []Row) [][]string {
	header, columns := []string{"원본 파일"}, map[string]int{}
	for _, row := range rows {
		for _, fact := range row.Record {
			if columns[fact.Key] == 0 {
				columns[fact.Key] = len(header)
				header = append(header, fact.Key)
			}
		}
	}
	lines := [][]string{header}
	for _, row := range rows {
		line := make([]string, len(header))
		line[0] = row.File
		for _, fact := range row.Record {
			line[columns[fact.Key]] = fact.Value
		}
		lines = append(lines, line)
	}
	return lines
}

// CSV spells rows in UTF-8, with the byte order mark without which Excel
// misreads Hangul. An apostrophe guards text that would be run as a formula.
func CSV(rows []Row) ([]byte, error) {
	lines := grid(rows)
	for _, line := range lines {
		for i, text := range line {
			if strings.IndexAny(text, "=+-@\t\r") == 0 {
				line[i] = "'" + text
			}
		}
	}
	out := bytes.NewBufferString("\ufeff")
	writer := csv.NewWriter(out)
	writer.UseCRLF = true
	err := writer.WriteAll(lines)
	return out.Bytes(), err
}

const (
	// textFormat is Excel's "@", under which a cell stays text when it is edited.
	textFormat         = 49
	minWidth, maxWidth = 10, 50
)

// XLSX spells rows as one sheet of text cells, under a frozen header.
func XLSX(rows []Row) ([]byte, error) {
	lines := grid(rows)
	if !fitsSheet(lines) {
		return nil, ErrTooLarge
	}
	book := excelize.NewFile()
	defer book.Close()
	text, err := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err != nil {
		return nil, err
	}
	heading, err := book.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err != nil {
		return nil, err
	}
	sheet, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return nil, err
	}
	if err := layOut(sheet, lines); err != nil {
		return nil, err
	}
	for i, line := range lines {
		style := text
		if i == 0 {
			style = heading
		}
		if err := writeLine(sheet, i+1, line, style); err != nil {
			return nil, err
		}
	}
	if err := sheet.Flush(); err != nil {
		return nil, err
	}
	out, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// fitsSheet is asked first, because excelize cuts a long text without a word.
func fitsSheet(lines [][]string) bool {
	for _, line := range lines {
		for _, text := range line {
			if len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars {
				return false
			}
		}
	}
	return len(lines[0]) <= excelize.MaxColumns
}

func layOut(sheet *excelize.StreamWriter, lines [][]string) error {
	for column := range lines[0] {
		width := minWidth
		for _, line := range lines {
			width = max(width, korean.Width(line[column])+2)
		}
		if err := sheet.SetColWidth(column+1, column+1, float64(min(width, maxWidth))); err != nil {
			return err
		}
	}
	return sheet.SetPanes(&excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"})
}

func writeLine(sheet *excelize.StreamWriter, number int, line []string, style int) error {
	cells := make([]any, len(line))
	for i, text := range line {
		if text != "" {
			cells[i] = excelize.Cell{StyleID: style, Value: text}
		}
	}
	first, err := excelize.CoordinatesToCellName(1, number)
	if err != nil {
		return err
	}
	return sheet.SetRow(first, cells)
}
