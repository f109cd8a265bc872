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
	"github.com/seogi/seogi/internal/zipped"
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
	archive, err := zipped.Open(content)
	if err != nil {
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
		if path.Dir(lower) == "xl/worksheets" {
			data = afterCells(data)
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

// isCovered reports whether a part holds only the text of cells, which has been read, or none.
func isCovered(name string) bool {
	return slices.ContainsFunc(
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
	// A part that claims to be large takes no more room than it can fill.
	const maxRatio = 1032
	data := bytes.NewBuffer(make([]byte, 0, min(entry.UncompressedSize64, maxRatio*min(entry.CompressedSize64, maxInflated))+bytes.MinRead))
	if _, err := data.ReadFrom(r); err != nil {
		return nil
	}
	return data.Bytes()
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

// addXML scans the comments, text boxes, links, properties, page headers and
// cached values in a part. It reports whether the part could be read to its end.
func (c *collector) addXML(part string, data []byte) bool {
	var text strings.Builder
	inMargin, inFont := false, false
	flush := func() {
		if inMargin {
			c.add(Finding{Place: part}, guard.Scan(marginText(text.String())))
		} else { // positions and identifiers are long numbers too
			c.add(Finding{Place: part, Hidden: true}, slices.DeleteFunc(guard.Scan(text.String()), isUnsure))
		}
		text.Reset()
	}
	for tokens := zipped.Tokens(bytes.NewReader(data)); ; {
		token, err := tokens.Token()
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.EndElement:
			inFont = inFont && token.Name.Local != "rPr"
		case xml.StartElement:
			// A value may cross the runs of a paragraph, with their fonts between.
			name := token.Name.Local
			if inFont = inFont || name == "rPr"; !inFont && name != "r" && name != "t" {
				flush()
				inMargin = isMargin(name)
			}
			for _, attr := range token.Attr {
				if slices.Contains(textAttributes, attr.Name.Local) {
					text.WriteString("\n" + attr.Value + "\n")
				}
			}
		}
		if err != nil {
			flush()
			return errors.Is(err, io.EOF)
		}
	}
}

var textAttributes = []string{"v", "Target", "descr", "name", "tooltip", "prompt", "error"}
