package source

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/zipped"
)

// An xlsxReader streams a workbook's XML itself. Spreadsheet libraries show
// merges, formulas and number formats only once they hold a whole sheet as
// objects, at many times the memory of its text.
type xlsxReader struct {
	parts   map[string]*zip.File
	strings []string
	formats []numberFormat // by style
	in1904  bool           // days count from 1904, as on old Macs
	hidden  bool           // hidden sheets are read too
	// inflated and size count the bytes of the parts and of the cells read so far.
	limit, inflated, size int
}

const (
	workbookPart = "xl/workbook.xml"
	maxStyles    = 1 << 17 // twice what Excel allows
)

// parseXLSX returns the sheets that are not hidden.
func parseXLSX(parts map[string]*zip.File, limit int) ([]*sheet, error) {
	r := xlsxReader{parts: parts, limit: limit}
	sheets, err := r.sheets()
	if _, worded := errors.AsType[*Error](err); err != nil && !worded {
		return nil, &Error{problem: damagedWorkbook, cause: err}
	}
	return sheets, err
}

func (r *xlsxReader) sheets() ([]*sheet, error) {
	var book struct {
		Properties struct {
			In1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			ID    string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := r.decode(workbookPart, &book); err != nil {
		return nil, err
	}
	r.in1904 = book.Properties.In1904
	worksheets, err := r.followLinks()
	if err != nil {
		return nil, err
	}
	var sheets []*sheet
	for _, entry := range book.Sheets {
		part, ok := worksheets[entry.ID]
		if !ok || !r.hidden && (entry.State == "hidden" || entry.State == "veryHidden") {
			continue
		}
		s := &sheet{name: tidyName(entry.Name)}
		if err := r.readSheet(part, s); err != nil {
			return nil, err
		}
		sheets = append(sheets, s)
	}
	return sheets, nil
}

// followLinks reads what the sheets share, and returns their parts by id.
func (r *xlsxReader) followLinks() (map[string]string, error) {
	var rels struct {
		Links []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	err := r.decode("xl/_rels/workbook.xml.rels", &rels)
	worksheets := make(map[string]string)
	for _, link := range rels.Links {
		part, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		switch path.Base(link.Type) {
		case "worksheet":
			worksheets[link.ID] = part
		case "sharedStrings":
			err = errors.Join(err, r.readStrings(part))
		case "styles":
			err = errors.Join(err, r.readFormats(part))
		}
	}
	return worksheets, err
}

func (r *xlsxReader) readStrings(part string) error {
	return r.walk(part, func(d *xml.Decoder, element xml.StartElement) error {
		if element.Name.Local != "si" {
			return nil
		}
		var text richText
		err := d.DecodeElement(&text, &element)
		r.strings = append(r.strings, text.String())
		return err
	})
}

func (r *xlsxReader) readFormats(part string) error {
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom []format `xml:"numFmts>numFmt"`
		Cells  []format `xml:"cellXfs>xf"`
	}
	err := r.decode(part, &styles)
	if len(styles.Custom)+len(styles.Cells) > maxStyles {
		return &Error{problem: damagedWorkbook}
	}
	custom := make(map[int]numberFormat)
	for _, f := range styles.Custom {
		custom[f.ID] = parseNumberFormat(f.Code)
	}
	for _, style := range styles.Cells {
		if _, ok := custom[style.ID]; !ok {
			custom[style.ID] = parseNumberFormat(builtInFormat(style.ID))
		}
		r.formats = append(r.formats, custom[style.ID])
	}
	return err
}

type xlsxCell struct {
	Address string    `xml:"r,attr"`
	Type    string    `xml:"t,attr"`
	Style   uint      `xml:"s,attr"`
	Formula *struct{} `xml:"f"`
	Value   string    `xml:"v"`
	Inline  richText  `xml:"is"`
}

// readSheet decodes a cell at a time, since a row can be made as long as the file.
func (r *xlsxReader) readSheet(part string, s *sheet) error {
	var at position
	var cells []string
	err := r.walk(part, func(d *xml.Decoder, element xml.StartElement) error {
		switch element.Name.Local {
		case "row":
			s.add(at.row, cells)
			r.size += len(cells)
			// Addresses are optional.
			at, cells = position{max(atoi(attribute(element, "r")), at.row+1), -1}, nil
		case "c":
			var cell xlsxCell
			if err := d.DecodeElement(&cell, &element); err != nil {
				return err
			}
			if at.column++; cell.Address != "" {
				at.column = parsePosition(cell.Address).column
			}
			cells = r.addCell(s, cells, at, cell)
		case "mergeCell":
			if first, last, ok := strings.Cut(attribute(element, "ref"), ":"); ok {
				s.merges = append(s.merges, area{parsePosition(first), parsePosition(last)})
			}
		}
		switch {
		case at.row > maxRows || at.column >= maxColumns || len(s.merges) > maxMerges:
			return &Error{problem: sheetTooLarge}
		case r.size > r.limit:
			return errTooLarge(r.limit)
		}
		return nil
	})
	s.add(at.row, cells)
	if err != nil {
		return err
	}
	if r.size += s.fillDown(r.limit - r.size); r.size > r.limit {
		return errTooLarge(r.limit)
	}
	return nil
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (r *xlsxReader) addCell(s *sheet, cells []string, at position, cell xlsxCell) []string {
	text, fault := r.text(cell)
	if fault != nil {
		s.markFault(at, *fault)
		text = "#"
	}
	if text == "" {
		return cells
	}
	r.size += len(text)
	return withCell(cells, at.column, text)
}

// text returns what a cell shows, or why that is of no use.
func (r *xlsxReader) text(cell xlsxCell) (string, *problem) {
	switch {
	case cell.Type == "inlineStr":
		return cell.Inline.String(), nil
	case cell.Type == "str": // a formula's text, which may be empty
		return richText{Text: cell.Value}.String(), nil
	case cell.Value == "" && cell.Formula != nil:
		return "", &uncalculated
	case cell.Value == "":
		return "", nil
	case cell.Type == "e":
		return "", &formulaError
	case cell.Type == "b":
		return strconv.FormatBool(cell.Value == "1" || cell.Value == "true"), nil
	case cell.Type == "d":
		return strings.Replace(strings.TrimSuffix(strings.TrimSuffix(cell.Value, "Z"), "T00:00:00"), "T", " ", 1), nil
	case cell.Type == "s":
		index, err := strconv.Atoi(cell.Value)
		if err != nil || index < 0 || index >= len(r.strings) {
			return "", &damagedWorkbook
		}
		return r.strings[index], nil
	}
	var format numberFormat
	if cell.Style < uint(len(r.formats)) {
		format = r.formats[cell.Style]
	}
	return format.show(cell.Value, r.in1904)
}

var cellAddress = lazy.Regexp(`^\$?([A-Z]{1,3})\$?(\d{1,7})$`)

// parsePosition reads an address such as B12.
func parsePosition(address string) position {
	match := cellAddress().FindStringSubmatch(address)
	if match == nil {
		return position{}
	}
	column := 0
	for _, letter := range match[1] {
		column = column*26 + int(letter-'A') + 1
	}
	return position{atoi(match[2]), column - 1}
}

// atoi returns 0 for what is no number.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// richText leaves out the phonetic guides that a string may carry.
type richText struct {
	Text string   `xml:"t"`
	Runs []string `xml:"r>t"`
}

// What XML cannot hold is stored as _x000D_.
var escapedCharacter = lazy.Regexp(`_x[[:xdigit:]]{4}_`)

func (t richText) String() string {
	return tidy(escapedCharacter().ReplaceAllStringFunc(t.Text+strings.Join(t.Runs, ""), func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	}))
}

func (r *xlsxReader) decode(part string, into any) error {
	return r.walk(part, func(d *xml.Decoder, root xml.StartElement) error { return d.DecodeElement(into, &root) })
}

// walk calls visit at the start of each element that an earlier call has not consumed.
func (r *xlsxReader) walk(part string, visit func(*xml.Decoder, xml.StartElement) error) error {
	file, ok := r.parts[strings.ToLower(part)]
	switch {
	case !ok:
		return &Error{problem: damagedWorkbook}
	case file.UncompressedSize64 > uint64(r.limit-r.inflated): // archive/zip holds a part to this size
		return errTooLarge(r.limit)
	}
	r.inflated += int(file.UncompressedSize64)
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	decoder := xml.NewTokenDecoder(zipped.Tokens(content))
	for {
		token, err := decoder.Token()
		if element, ok := token.(xml.StartElement); ok {
			err = visit(decoder, element)
		} else if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}
