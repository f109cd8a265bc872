package guard

import (
	"slices"
	"strings"
)

const longestHeader = 64 // bytes in one cell

// findInColumns reads the cells of a pasted table (Markdown, tabs or commas)
// under their column's header, which is too far away to be their nearest label.
func (l *lexicon) findInColumns(text string) []Finding {
	if strings.IndexByte(text, '\n') < 0 {
		return nil
	}
	var (
		found     []Finding
		delimiter string
		prefixes  []string // by column; empty where the header says nothing
		at        int
	)
	for line := range strings.Lines(text) {
		start := at
		at += len(line)
		if prefixes == nil || strings.Count(line, delimiter) != len(prefixes)-1 {
			delimiter, prefixes = l.header(line)
			continue
		}
		column := 0
		for cell := range strings.SplitSeq(line, delimiter) {
			if prefixes[column] != "" {
				for _, f := range l.findUnder(prefixes[column], cell) {
					f.Start, f.End = start+f.Start, start+f.End
					found = append(found, f)
				}
			}
			start, column = start+len(cell)+len(delimiter), column+1
		}
	}
	return found
}

// header reads a line as the head of a table. The prefixes are nil if it is none.
func (l *lexicon) header(line string) (delimiter string, prefixes []string) {
	i := strings.IndexAny(line, "|\t,")
	if i < 0 || !strings.HasSuffix(line, "\n") || l.survey(line).signs&signDigits != 0 {
		return "", nil
	}
	delimiter = line[i : i+1]
	prefixes = strings.Split(line, delimiter)
	for column, cell := range prefixes {
		if prefixes[column] = ""; len(cell) <= longestHeader && l.hasCue(cell) {
			prefixes[column] = l.prefix(strings.Trim(cell, "\"* \r\n"))
		}
	}
	if slices.Max(prefixes) == "" {
		return "", nil
	}
	return delimiter, prefixes
}
