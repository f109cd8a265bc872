package scan

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/picture"
	"github.com/seogi/seogi/internal/source"
)

// maxInflated bounds the parts of a workbook that are read besides its cells.
const maxInflated = 512 << 20

func (s Scanner) workbook(ctx context.Context, name string, content []byte) (*Report, error) {
	var c collector
	var labels grid
	sheet := ""
	err := source.EachRow(name, content, func(row source.SheetRow) {
		if row.Sheet != sheet {
			sheet, labels = row.Sheet, grid{}
		}
		c.addRow(&labels, sheet+"!", row.Number, row.Cells)
	})
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	room := uint64(maxInflated)
	for _, entry := range archive.File {
		lower := strings.ToLower(entry.Name)
		if entry.UncompressedSize64 == 0 || isCovered(lower) {
			continue
		}
		var data []byte
		if entry.UncompressedSize64 <= room { // archive/zip holds a part to this size
			room -= entry.UncompressedSize64
			data = inflate(entry)
		}
		gap := Opaque
		switch {
		case picture.Is(data):
			var found []guard.Finding
			found, gap = s.picture(ctx, data)
			c.add(Finding{Place: entry.Name, Picture: true}, found)
		case data != nil && slices.Contains([]string{".xml", ".rels", ".vml"}, path.Ext(lower)) && c.addXML(entry.Name, data):
			gap = ""
		}
		if gap != "" {
			c.gaps = append(c.gaps, Gap{entry.Name, gap})
		}
	}
	return c.report(), ctx.Err()
}

// isCovered reports whether a part holds only cells, which have been read, or no text.
func isCovered(name string) bool {
	return path.Dir(name) == "xl/worksheets" || slices.ContainsFunc(
		[]string{"xl/sharedstrings", "xl/styles", "xl/theme/", "xl/calcchain", "xl/printersettings/", "[content_types]"},
		func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// inflate returns nil for a part that cannot be read.
func inflate(entry *zip.File) []byte {
	r, err := entry.Open()
	if err != nil {
		return nil
	}
	defer r.Close()
	data, err := io.ReadAll(r)
	if err != nil {
		return nil
	}
	return data
}

func (c *collector) addRow(labels *grid, prefix string, number int, texts []string) {
	cells := make([]cell, len(texts))
	for i, text := range texts {
		cells[i] = cell{column: i, span: 1, text: text}
	}
	for _, cell := range labels.row(cells) {
		if len(cell.findings) > 0 {
			c.add(Finding{Place: prefix + source.SheetRow{Number: number}.Address(cell.column), Label: cell.label}, cell.findings)
		}
	}
}

// addXML scans the comments, text boxes, links, properties and cached values in
// a part. It reports whether the part could be read to its end.
func (c *collector) addXML(part string, data []byte) bool {
	var text strings.Builder
	flush := func() {
		// Positions and identifiers are long numbers too.
		c.add(Finding{Place: part, Hidden: true}, slices.DeleteFunc(guard.Scan(text.String()), isUnsure))
		text.Reset()
	}
	for decoder := xml.NewDecoder(bytes.NewReader(data)); ; {
		token, err := decoder.Token()
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			for _, attr := range token.Attr {
				if name := attr.Name.Local; name == "v" || name == "Target" || name == "descr" || name == "name" {
					text.WriteString("\n" + attr.Value + "\n")
				}
			}
			// A value may cross the runs of a paragraph, with their fonts between.
			if name := token.Name.Local; name == "rPr" {
				err = decoder.Skip()
			} else if name != "r" && name != "t" {
				flush()
			}
		}
		if err != nil {
			flush()
			return errors.Is(err, io.EOF)
		}
	}
}
