package source

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/capped"
)

// pack makes a workbook whose sheets all have the given XML.
func pack(t testing.TB, sheets int, sheet, sharedStrings, styles string) []byte {
	t.Helper()
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	parts := map[string]string{
		workbookPart: "<workbook><sheets>" + strings.Repeat(`<sheet name="Sheet1" id="1"/>`, sheets) + "</sheets></workbook>",
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="1" Type="worksheet" Target="sheet.xml"/>` +
			`<Relationship Type="sharedStrings" Target="strings.xml"/><Relationship Type="styles" Target="styles.xml"/></Relationships>`,
		"xl/sheet.xml":   "<worksheet>" + sheet + "</worksheet>",
		"xl/strings.xml": "<sst>" + sharedStrings + "</sst>",
		"xl/styles.xml":  "<styleSheet>" + styles + "</styleSheet>",
	}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = part.Write([]byte(parts[name]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return buffer.Bytes()
}

func TestLimits(t *testing.T) {
	const cell, word = `<c t="s"><v>0</v></c>`, "<si><t>secret</t></si>"
	small := budget{text: 4 << 20, workbook: 1 << 16}
	book := func(sheets int, sheet, sharedStrings string) string {
		return string(pack(t, sheets, sheet, sharedStrings, ""))
	}
	longWord := "<si><t>" + strings.Repeat("a", 1<<12) + "</t></si>"
	for _, tt := range []struct {
		file, data string
		want       problem
	}{
		{"size.json", strings.Repeat(" ", small.text+1), tooLarge},
		{"long keys.json", fmt.Sprintf(`{"%s": [%s1]}`, strings.Repeat("k", 1<<16), strings.Repeat("1,", 1000)), tooManyValues},
		{"values.json", `{"a": [` + strings.Repeat("1,", maxFacts) + "1]}", tooManyValues},
		{"columns.csv", "a" + strings.Repeat(",", maxColumns), sheetTooLarge},
		{"rows.csv", "a,b\n1,2" + strings.Repeat("\n", maxRows) + "3,4", sheetTooLarge},
		{"tables.csv", strings.Repeat("성명,주소\n1,2\n\n전화,이메일\n1,2\n\n", maxBlocks), sheetTooLarge},
		{"inflated.xlsx", book(1, strings.Repeat(" ", small.workbook), word), tooLarge},
		{"one part many times.xlsx", book(20, strings.Repeat(" ", small.workbook/16), word), tooLarge},
		{"one string many times.xlsx", book(1, "<row>"+strings.Repeat(cell, 20)+"</row>", longWord), tooLarge},
		{"merged down.xlsx", book(1, "<row>"+cell+"</row>"+strings.Repeat("<row><c/><c><v>1</v></c></row>", 20)+`<mergeCell ref="A1:A21"/>`, longWord), tooLarge},
		{"rows.xlsx", book(1, `<row r="1048577">`+cell+"</row>", word), sheetTooLarge},
		{"columns.xlsx", book(1, `<row><c r="XFE1"><v>1</v></c></row>`, word), sheetTooLarge},
	} {
		t.Run(tt.file, func(t *testing.T) {
			content, err := load(tt.file, []byte(tt.data), small)
			if err == nil {
				_, err = content.record()
			}
			checkError(t, err, tt.want)
		})
	}
}

// FuzzXLSX mutates the XML, since mutating an archive only breaks its checksums.
func FuzzXLSX(f *testing.F) {
	f.Add(`<row r="1"><c r="A1" t="s"><v>0</v></c><c t="inlineStr"><is><t>입사일</t></is></c></row>`+
		`<row><c><f/><v>1.5</v></c><c s="0"><v>43529</v></c></row><mergeCell ref="A1:A2"/>`, "<si><r><t>이름</t></r></si>", "yyyy-mm-dd h:mm")
	f.Add(`<row><c t="s"><v>0</v></c><c><v>1012345678</v></c></row>`, "<si><t>전화</t></si>", "[&lt;=999]#,##0.0%;000-0000")
	f.Fuzz(func(t *testing.T, sheet, sharedStrings, format string) {
		styles := `<numFmts><numFmt numFmtId="164" formatCode="` + format + `"/></numFmts><cellXfs><xf numFmtId="164"/></cellXfs>`
		readBothWays(t, "a.xlsx", pack(t, 1, sheet, sharedStrings, styles))
	})
}

func FuzzRows(f *testing.F) {
	for _, tt := range layouts {
		f.Add("a.csv", []byte(tt.csv))
	}
	for _, tt := range readable {
		f.Add(tt.file, []byte(tt.data))
	}
	f.Fuzz(readBothWays)
}

// readBothWays reads data as one record and as a batch, and wants every failure worded.
func readBothWays(t *testing.T, file string, data []byte) {
	check := func(err error) {
		if _, ours := errors.AsType[*Error](err); err != nil && !ours {
			t.Fatalf("got a %T: %v", err, err)
		}
	}
	_, err := Parse(file, data)
	check(err)
	rows, err := ParseRows(file, data)
	check(err)
	for err == nil && rows.Next() {
		check(rows.RowErr())
	}
}

func TestExhaustingFilesAreRefusedCheaply(t *testing.T) {
	laughs := []byte("a0: &a0 [ha, ha]\n")
	for i := range 40 {
		laughs = fmt.Appendf(laughs, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	const entities = `<!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><workbook>&b;</workbook>`
	for name, data := range map[string][]byte{
		"bomb.xlsx":          capped.Zip(nil, workbookPart, capped.BombSize),
		"lying bomb.xlsx":    capped.Zip(nil, workbookPart, 100),
		"crowded.xlsx":       capped.CrowdedZip(),
		"entities.xlsx":      capped.Zip(map[string]string{workbookPart: entities}, "unread", 0),
		"deep.xlsx":          pack(t, 1, strings.Repeat("<a>", 2_000_000), "", ""),
		"deep cell.xlsx":     pack(t, 1, "<row><c>"+strings.Repeat("<a>", 2_000_000), "", ""),
		"attributes.xlsx":    pack(t, 1, "<row"+strings.Repeat(` a=""`, 2_000_000)+"/>", "", ""),
		"far cell.xlsx":      pack(t, 1, `<row r="2000000000"><c r="ZZZ9999999"><v>1</v></c></row>`, "", ""),
		"deep.json":          bytes.Repeat([]byte(`{"a":[`), 500_000),
		"deep.yaml":          []byte("a: " + strings.Repeat("[", 1_000_000)),
		"deep by lines.yaml": []byte(strings.Repeat("- ", 1_000_000) + "a"),
		"aliases.yaml":       laughs,
	} {
		t.Run(name, func(t *testing.T) {
			capped.Run(t, 160, func() {
				_, err := Parse(name, data)
				if _, worded := errors.AsType[*Error](err); !worded {
					t.Errorf("got %v, want a refusal", err)
				}
			})
		})
	}
}
