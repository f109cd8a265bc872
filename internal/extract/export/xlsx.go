package export

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

// ErrTooLarge means that a value is longer, or the keys more, than XLSX allows.
var ErrTooLarge = errors.New("the data does not fit an XLSX sheet")

// Excel's limits, and ours on the width of a column.
const (
	maxCellUnits       = 32767
	maxColumns         = 16384
	maxRows            = 1 << 20
	minWidth, maxWidth = 10, 50
)

const (
	mainSpace     = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	officeLinks   = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	packageSpaces = "http://schemas.openxmlformats.org/package/2006"
	sheetTypes    = "application/vnd.openxmlformats-officedocument.spreadsheetml"
)

// The styles, by their place in cellXfs. Both have Excel's format "@", number 49,
// under which a cell stays text when it is edited.
const (
	textStyle    = 1
	headingStyle = 2
)

// fixedParts are all of a workbook but its sheet. A library could write them,
// but every command would pay for its initialisation.
var fixedParts = [][2]string{
	{"[Content_Types].xml", `<Types xmlns="` + packageSpaces + `/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>` +
		`<Override PartName="/xl/workbook.xml" ContentType="` + sheetTypes + `.sheet.main+xml"/>` +
		`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + sheetTypes + `.worksheet+xml"/>` +
		`<Override PartName="/xl/styles.xml" ContentType="` + sheetTypes + `.styles+xml"/></Types>`},
	{"_rels/.rels", `<Relationships xmlns="` + packageSpaces + `/relationships">` +
		`<Relationship Id="rId1" Type="` + officeLinks + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`},
	{"xl/workbook.xml", `<workbook ` + mainSpace + ` xmlns:r="` + officeLinks + `"><bookViews><workbookView/></bookViews>` +
		`<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`},
	{"xl/_rels/workbook.xml.rels", `<Relationships xmlns="` + packageSpaces + `/relationships">` +
		`<Relationship Id="rId1" Type="` + officeLinks + `/worksheet" Target="worksheets/sheet1.xml"/>` +
		`<Relationship Id="rId2" Type="` + officeLinks + `/styles" Target="styles.xml"/></Relationships>`},
	{"xl/styles.xml", `<styleSheet ` + mainSpace + `><fonts count="2">` +
		`<font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
		`<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>` +
		`<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>` +
		`<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`},
}

// XLSX spells rows as one sheet of text cells, under a frozen header.
func XLSX(rows []Row) ([]byte, error) {
	lines := grid(rows)
	if !fitsSheet(lines) {
		return nil, ErrTooLarge
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, part := range slices.Concat(fixedParts, [][2]string{{"xl/worksheets/sheet1.xml", worksheet(lines)}}) {
		entry, err := archive.Create(part[0])
		if err != nil {
			return nil, err
		}
		if _, err := io.WriteString(entry, xml.Header+part[1]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

func fitsSheet(lines [][]string) bool {
	for _, line := range lines {
		for _, text := range line {
			if len(text) > maxCellUnits && len(utf16.Encode([]rune(text))) > maxCellUnits {
				return false
			}
		}
	}
	return len(lines[0]) <= maxColumns && len(lines) <= maxRows
}

func worksheet(lines [][]string) string {
	var sheet strings.Builder
	sheet.WriteString(`<worksheet ` + mainSpace + `><sheetViews><sheetView workbookViewId="0">` +
		`<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/></sheetView></sheetViews><cols>`)
	for column := range lines[0] {
		width := minWidth
		for _, line := range lines {
			width = max(width, korean.Width(line[column])+2)
		}
		fmt.Fprintf(&sheet, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, column+1, min(width, maxWidth))
	}
	sheet.WriteString("</cols><sheetData>")
	style := headingStyle
	for row, line := range lines {
		fmt.Fprintf(&sheet, `<row r="%d">`, row+1)
		for column, text := range line {
			if text == "" {
				continue
			}
			fmt.Fprintf(&sheet, `<c r="%s%d" s="%d" t="inlineStr"><is><t xml:space="preserve">`, columnName(column), row+1, style)
			_ = xml.EscapeText(&sheet, []byte(codeLike().ReplaceAllString(text, "_x005F_$1"))) // a Builder does not fail
			sheet.WriteString("</t></is></c>")
		}
		sheet.WriteString("</row>")
		style = textStyle
	}
	sheet.WriteString("</sheetData></worksheet>")
	return sheet.String()
}

// codeLike is text that Excel would take for the code of a character, as in _x000D_.
var codeLike = lazy.Regexp(`_(x[0-9A-Fa-f]{4})`)

// columnName spells 0 as A, and 26 as AA.
func columnName(column int) string {
	letter := string(rune('A' + column%26))
	if column < 26 {
		return letter
	}
	return columnName(column/26-1) + letter
}
