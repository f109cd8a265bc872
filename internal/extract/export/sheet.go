package export

import (
	"bytes"
	"encoding/csv"
	"strings"

	"github.com/seogi/seogi/form"
)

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
